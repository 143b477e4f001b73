// Lints the drivers of the Python benchmark peers with Ruff.
import { readdirSync, readFileSync } from "node:fs";
import { PositionEncoding, Workspace } from "@astral-sh/ruff-wasm-nodejs";

const FOLDER = "bench/native";
const ruff = new Workspace(
  { "line-length": 100, lint: { select: ["E", "F", "W", "B"] } },
  PositionEncoding.Utf16,
);
for (const name of readdirSync(FOLDER).filter((name) => name.endsWith(".py"))) {
  for (const { start_location, code, message } of ruff.check(
    readFileSync(`${FOLDER}/${name}`, "utf8"),
  )) {
    console.error(`${FOLDER}/${name}:${start_location.row}: ${code} ${message}`);
    process.exitCode = 1;
  }
}
