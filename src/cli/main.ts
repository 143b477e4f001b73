#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { printable } from "../summaries/format.js";
import { addCluster } from "./cluster.js";
import { describeFailure } from "./failure.js";
import { addFit } from "./fit.js";
import { addRank } from "./rank.js";
import { addRules } from "./rules.js";
import { print } from "./standard-output.js";

const EXAMPLES = `
Examples:
  quern fit sales.csv --x year --y revenue --predict 2030
  quern cluster melons.csv --out labelled.csv
  quern rules baskets.csv --min-count 4 --min-confidence 0.4
  quern rank teachers.json --report teachers.html

"quern fit --help" and the like list the options of each.`;

// This runs as dist/cli.js.
const manifest = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));

const program = new Command("quern")
  .description("Curves, clusters, association rules and decisions, from a file.")
  .version(manifest.version)
  .addHelpText("after", EXAMPLES)
  .configureOutput({
    writeOut: print,
    outputError: (text, write) =>
      write(text.replace(/^error:/, "quern:").replace(/[^\n]+/g, printable)),
  })
  .exitOverride();
const adders = Object.entries({ fit: addFit, cluster: addCluster, rules: addRules, rank: addRank });
// Declaring flags takes time, so a call of one subcommand declares no others.
const called = adders.filter(([name]) => name === process.argv[2]);
for (const [, add] of called.length > 0 ? called : adders) add(program);

try {
  await program.parseAsync(process.argv.length > 2 ? process.argv : [...process.argv, "--help"]);
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    const { message, status } = describeFailure(error, program);
    process.stderr.write(`quern: ${message}\n`);
    process.exitCode = status;
  }
}
