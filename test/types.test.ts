import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { root } from "./support/data.js";

test("types follow the input", () => {
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const program = ts.createProgram([join(root, "test/support/typed-usage.ts")], options);
  const problems = ts
    .getPreEmitDiagnostics(program)
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"));
  expect(problems).toEqual([]);
});

test.each(["index", "async", "io", "plot"])(
  "every export of %s is documented, and every function and class has an example",
  (entry) => {
    const file = join(root, `dist/${entry}.d.ts`);
    const program = ts.createProgram([file], { module: ts.ModuleKind.NodeNext, types: [] });
    const checker = program.getTypeChecker();
    const lacking = checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
      .map((symbol) =>
        symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
      )
      .filter(
        (symbol) =>
          symbol.getDocumentationComment(checker).length === 0 ||
          (symbol.flags & ts.SymbolFlags.Value &&
            !symbol.getJsDocTags().some(({ name }) => name === "example")),
      );
    expect(lacking.map(({ name }) => name).join(" ")).toBe("");
  },
);
