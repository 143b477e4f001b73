// Writes docs/api/ from the doc comments. With --check it only says whether those pages are current.
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  Application,
  Converter,
  type DeclarationReflection,
  type ProjectReflection,
  ReflectionKind,
} from "typedoc";
import { MarkdownPageEvent } from "typedoc-plugin-markdown";

const FOLDER = "docs/api";
const NOTICE =
  '<!-- biome-ignore-all format: "npm run docs" writes this page from the source. -->\n\n';

/** These tables only repeat the signature above them. */
const TYPE_PARAMETERS = /^#+ Type Parameters\n\n(\|.*\n)+\n/gm;

/** A base that is not exported has no section, so its members stay with each type that extends it. */
function isListedByBase({ name, parent, inheritedFrom }: DeclarationReflection): boolean {
  const bases = (inheritedFrom && parent?.isDeclaration() && parent.extendedTypes) || [];
  return bases.some((base) => base.type === "reference" && base.reflection?.getChildByName([name]));
}

/** Leaves an inherited member with the type that declares it, and a comment with the first overload. */
function removeRepeats(project: ProjectReflection): void {
  const members = project
    .getReflectionsByKind(ReflectionKind.FunctionOrMethod | ReflectionKind.Property)
    .filter((member) => member.isDeclaration());
  for (const { signatures: [first, ...overloads] = [] } of members) {
    const summary = JSON.stringify(first?.comment?.summary);
    for (const overload of overloads)
      if (JSON.stringify(overload.comment?.summary) === summary) overload.comment = undefined;
  }
  for (const member of members.filter(isListedByBase)) project.removeReflection(member);
}

async function generate(out: string): Promise<void> {
  const app = await Application.bootstrapWithPlugins({ options: "typedoc.json", out });
  // This priority comes after inheritance is resolved, and before members are put in groups.
  app.converter.on(Converter.EVENT_RESOLVE_END, ({ project }) => removeRepeats(project), -50);
  const project = await app.convert();
  if (!project) throw new Error("TypeDoc could not read the source.");
  for (const entry of project.children ?? []) if (entry.name === "index") entry.name = "quern";
  app.validate(project);
  app.renderer.on(MarkdownPageEvent.END, (page) => {
    page.contents = NOTICE + page.contents?.replace(TYPE_PARAMETERS, "");
  });
  await app.generateOutputs(project);
  if (app.logger.hasErrors() || app.logger.hasWarnings()) throw new Error("TypeDoc found faults.");
}

function stalePages(fresh: string): string[] {
  const read = (path: string): string => (existsSync(path) ? readFileSync(path, "utf8") : "");
  const names = new Set([...readdirSync(fresh), ...readdirSync(FOLDER)]);
  return [...names].filter((name) => read(join(fresh, name)) !== read(join(FOLDER, name)));
}

const fresh = mkdtempSync(join(tmpdir(), "quern-reference-"));
try {
  await generate(fresh);
  // docs/reference.md is the index.
  rmSync(join(fresh, "README.md"));
  if (process.argv.includes("--check")) {
    for (const name of stalePages(fresh)) {
      console.error(`${FOLDER}/${name} differs from the source. Run "npm run docs".`);
      process.exitCode = 1;
    }
  } else {
    rmSync(FOLDER, { recursive: true, force: true });
    cpSync(fresh, FOLDER, { recursive: true });
  }
} finally {
  rmSync(fresh, { recursive: true });
}
