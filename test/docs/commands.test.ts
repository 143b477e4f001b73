// Each page must equal itself with its commands run anew. `npm run docs:commands` writes their output in.
import { exec } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { test } from "vitest";
import { root } from "../support/data.js";
import { blocksOf, pages, textOf } from "../support/samples.js";
import { inProject } from "./project.js";

// A pipe into `head` would hide a failure, so the command reports its own.
const QUERN = `quern() { "${process.execPath}" "${join(root, "dist/cli.js")}" "$@" || echo "failed: $*" >&2; }`;

async function transcriptOf(block, cwd, expect) {
  let transcript = "";
  for (const command of block.match(/(?<=^\$ ).*/gm)) {
    const { stdout, stderr } = await promisify(exec)(`${QUERN}\n${command}`, { cwd });
    expect(stderr).toBe("");
    transcript += `$ ${command}\n${stdout}`;
  }
  return transcript;
}

test.concurrent.for(pages.filter((page) => blocksOf("console").test(textOf(page))))(
  "%s shows what its commands print",
  (page, { expect }) =>
    inProject(async (cwd) => {
      const transcripts = [];
      for (const block of textOf(page).match(blocksOf("console")))
        transcripts.push(await transcriptOf(block, cwd, expect));
      const current = textOf(page).replace(blocksOf("console"), () => transcripts.shift());
      await expect(current).toMatchFileSnapshot(join(root, page));
    }),
);

test.for(pages)("%s has no call of the command that goes unchecked", (page, { expect }) => {
  const blocks = textOf(page).match(blocksOf("sh")) ?? [];
  expect(blocks.filter((block) => /^(quern|npm start) /m.test(block))).toEqual([]);
});
