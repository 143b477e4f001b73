// Prints the counts of some Vitest JSON reports. A file that fails outside its tests counts as one failure.
import { readFileSync } from "node:fs";

interface Report {
  numPassedTests: number;
  numFailedTests: number;
  testResults: { status: string; assertionResults: { status: string }[] }[];
}

let [passed, failed] = [0, 0];
for (const path of process.argv.slice(2)) {
  const report: Report = JSON.parse(readFileSync(path, "utf8"));
  const broken = report.testResults.filter(
    (file) =>
      file.status === "failed" && file.assertionResults.every(({ status }) => status !== "failed"),
  );
  passed += report.numPassedTests;
  failed += report.numFailedTests + broken.length;
}
console.log(`${passed} passed, ${failed} failed`);
