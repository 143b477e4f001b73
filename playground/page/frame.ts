// Draws the tabs, the name of the file, and the ways back to earlier work.
import { button, byId, element, whenChanged } from "./dom.js";
import type { Shelved, State } from "./store.js";
import { restore } from "./work.js";

export const tabChoice = byId<HTMLFormElement>("tabs").elements.namedItem(
  "analysis",
) as RadioNodeList;

const drawShelf = whenChanged((shelf: readonly Shelved[]) => {
  byId("earlier").hidden = shelf.length === 0;
  byId("shelf").replaceChildren(
    ...shelf.map((shelved) =>
      element(
        "li",
        {},
        element("span", {}, shelved.label),
        button("Restore", () => restore(shelved)),
      ),
    ),
  );
  byId("put-aside").textContent = `${shelf[0]?.label} is kept under “Earlier work”.`;
});

export function drawFrame({ analysis, tabs }: State): void {
  const { work, shelf, offersUndo } = tabs[analysis];
  tabChoice.value = analysis;
  byId("file-name").textContent = work.name;
  byId("replaced").hidden = !offersUndo;
  drawShelf(shelf);
}
