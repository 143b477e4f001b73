import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/data.js";
import { pages, textOf } from "../support/samples.js";

const PACKED = /^(docs\/|examples\/|schema\/|README\.md$|CHANGELOG\.md$)/;
const proseOf = (page) => textOf(page).replace(/```.*?```/gs, "");

/** The anchors that GitHub gives a page's headings, and those that it writes out. */
function anchorsOf(page) {
  const anchors = new Set(proseOf(page).match(/(?<=<a id=")[^"]+/g));
  for (const heading of proseOf(page).match(/(?<=^#+ ).*/gm)) {
    const slug = heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-");
    let anchor = slug;
    for (let i = 1; anchors.has(anchor); i++) anchor = `${slug}-${i}`;
    anchors.add(anchor);
  }
  return anchors;
}

const anchors = new Map(pages.map((page) => [page, anchorsOf(page)]));

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split("#");
  const target = path ? posix.join(posix.dirname(page), path) : page;
  if (!PACKED.test(target) || !existsSync(join(root, target))) return false;
  return !anchor || anchors.get(target).has(anchor);
}

test.each(pages)("the links of %s lead to what the package holds", (page) => {
  const links = proseOf(page).match(/(?<=\]\()(?!https?:)[^)\s]+/g) ?? [];
  expect(links.filter((link) => !leadsSomewhere(page, link))).toEqual([]);
});
