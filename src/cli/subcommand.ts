// The flags that subcommands share, and the path from the input file to every output.

import { type Command, Option } from "commander";
import { badOption } from "../core/refusal.js";
import type { Words } from "../core/words.js";
import type { TableOptions } from "../io/index.js";
import type { Answer, Invocation } from "../summaries/answers/answer.js";
import type { CommonFlags } from "../summaries/answers/flags.js";
import { openFile } from "../summaries/workbook.js";
import { analyser } from "./analyser.js";
import { deliver } from "./deliver.js";
import { choice, collectMarkers } from "./flags.js";
import { readInput } from "./input-file.js";
import { checkTargets } from "./output-files.js";

export interface Subcommand<Flags> {
  /** What the file holds: numbers, items, or a decision, which has neither rows nor a model. */
  readonly reads: "numbers" | "items" | "decision";
  /** What `--out` writes. */
  readonly out: string;
  readonly charts: string[];
  /** The flags that only shape a new model, and so do not go with `--model`. */
  readonly training?: string[];
  readonly examples: string[];
  readonly run: (job: Invocation, flags: Flags) => Promise<Answer>;
}

const SEPARATORS = new Map([
  ["tab", "\t"],
  ["\\t", "\t"],
  ["space", " "],
]);

function addReadingFlags(command: Command, reads: Subcommand<never>["reads"]): void {
  command
    .optionsGroup("Reading:")
    .option("--sheet <name>", "of an .xlsx workbook, by name or place (default: the first)")
    .option("--encoding <name>", "such as windows-1252, utf-16le or gbk (default: utf-8)")
    .option(
      "--separator <character>",
      'or "tab" or "space" (default: found)',
      (text) => SEPARATORS.get(text) ?? text,
    );
  if (reads === "decision") return;
  const missing = new Option(
    "--missing <values>",
    'that stand for an empty cell, such as -99.99; "" for none',
  ).argParser(collectMarkers);
  missing.attributeName = () => "missingValues";
  command
    .option("--header", "the first row names the columns (default: found)")
    .option("--no-header", "the first row is data")
    .option("--totals", "leave out a row that may be a total or data (default: ask)")
    .option("--no-totals", "keep every row, whatever its label")
    .addOption(missing)
    .option("--skip-incomplete", "leave out and count the rows with an empty or bad cell");
  if (reads === "items") return;
  command
    .addOption(
      choice<TableOptions["decimal"]>(
        "--decimal <mark>",
        "where numbers such as 1,234 leave it open",
        { ".": true, ",": true },
      ),
    )
    .addOption(
      choice<TableOptions["dateOrder"]>("--date-order <order>", "where 01/02/2024 leaves it open", {
        dmy: true,
        mdy: true,
        ymd: true,
      }),
    );
}

function addOutputFlags(command: Command, { out, charts, training }: Subcommand<never>): void {
  command
    .optionsGroup("Output:")
    .option("--json", "print the result as JSON, and nothing else")
    .option("--out <file.csv>", `write ${out}`)
    .option("--plot <file.svg>", "write a picture")
    .addOption(
      new Option("--chart <name>", "the picture for --plot; the first by default").choices(charts),
    )
    .option("--report <file.html>", "write one page with the tables and every picture");
  if (!training) return;
  command
    .option("--save <file.json>", "write the model")
    .addOption(
      new Option("--model <file.json>", "apply a saved model to the rows").conflicts([
        ...training,
        "save",
      ]),
    );
}

/** Completes a subcommand that has its own flags already. */
export function finish<Flags extends CommonFlags>(
  command: Command,
  parts: Subcommand<Flags>,
): void {
  addReadingFlags(command, parts.reads);
  addOutputFlags(command, parts);
  const examples = parts.examples.map((example) => `  quern ${command.name()} ${example}`);
  command.addHelpText("after", ["\nExamples:", ...examples].join("\n"));
  command.action(async (file: string, flags: Flags) => {
    if (flags.chart && flags.plot === undefined) throw badOption("--chart needs --plot.");
    if (/\.xlsx?$/i.test(flags.out ?? ""))
      throw badOption("--out writes text, not a workbook. End its name in .csv or .tsv.");
    checkTargets(
      [flags.out, flags.plot, flags.report, flags.save],
      [file, flags.model, flags.init],
    );
    const notes: Words[] = [];
    const bytes = await readInput(file);
    const analyse = analyser(bytes.length, () => process.stderr);
    const { contents, ...format } = await openFile(bytes, flags);
    const job: Invocation = { contents, analyse, note: (sentence) => notes.push(sentence) };
    const answer = await parts.run(job, { ...flags, ...format }).catch((error) => {
      throw job.rows?.inFile(error) ?? error;
    });
    await deliver(answer, { command: command.name(), file, notes }, flags);
  });
}
