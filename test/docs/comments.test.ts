// Runs each @example of the source. A comment after a statement gives its value, with … for any text.
import ts from "typescript";
import { beforeAll, expect, test } from "vitest";
import * as quern from "../../dist/index.js";
import * as io from "../../dist/io.js";
import * as plot from "../../dist/plot.js";
import { filesIn, samplesIn, textOf } from "../support/samples.js";
import { outputsOf } from "./project.js";

/** A value as the comments write it, with numbers rounded to 10 digits. */
function show(value) {
  if (typeof value === "number") return String(Number(value.toPrecision(10)));
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (ArrayBuffer.isView(value)) return `${value.constructor.name} ${show([...value])}`;
  if (Array.isArray(value)) return `[${value.map(show).join(", ")}]`;
  const fields = Object.entries(value).map(([name, field]) => `${name}: ${show(field)}`);
  return `{ ${fields.join(", ")} }`;
}

/** The code with each commented expression printed, and the values that the comments give. */
function printing(code) {
  const statements = [];
  const visit = (node) => {
    const value = code.slice(node.end).match(/^\s*\/\/ (.*)/)?.[1];
    if (ts.isExpressionStatement(node) && value) statements.push([node.expression, value]);
    else node.forEachChild(visit);
  };
  visit(ts.createSourceFile("example.mjs", code, ts.ScriptTarget.Latest, true));
  let printed = code;
  for (const [{ pos, end }] of statements.toReversed())
    printed = `${printed.slice(0, pos)} console.log(show(${printed.slice(pos, end)}))${printed.slice(end)}`;
  return { printed, values: statements.map(([, value]) => value) };
}

const [, , data] = samplesIn("js").find(([page]) => page === "docs/reference.md");
const importing = (entry, name) => `import { ${Object.keys(entry)} } from "${name}";`;

// Every public name is in scope. Within src/async/ the promised functions hide the synchronous ones.
function moduleOf(file, code) {
  const names = `{ ${Object.keys(quern)} }`;
  return `${importing(quern, "quern")} ${importing(io, "quern/io")} ${importing(plot, "quern/plot")}
    ${data.replace(/^import .*/gm, "")}
    ${show}
    { ${file.startsWith("src/async/") ? `const ${names} = await import("quern/async");` : ""}
      { ${code}
    } }`;
}

const examples = filesIn("src", ".ts")
  .filter((file) => !file.startsWith("src/generated/"))
  .flatMap((file) =>
    Array.from(textOf(file).matchAll(/\* @example\n(.*?)\*\//gs), ([, comment], i) => ({
      file,
      number: i + 1,
      ...printing(comment.replace(/^ *\* ?/gm, "")),
    })),
  );

let outputs = [];
beforeAll(async () => {
  outputs = await outputsOf(examples.map(({ file, printed }) => moduleOf(file, printed)));
});

test.each(examples)("$file: example $number gives what its comments say", (example) => {
  const escaped = example.values.join("\n").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = new RegExp(`^${escaped.replaceAll("…", ".*")}$`);
  expect(outputs[examples.indexOf(example)]).toMatch(pattern);
});
