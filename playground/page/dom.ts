export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

/** A string among the children is always text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(text: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", className: "quiet", onclick }, text);
}

export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Draws only when an argument differs from the last, so that a part keeps its focus and costs no time. */
export function whenChanged<Args extends unknown[]>(draw: (...args: Args) => void): typeof draw {
  let last: Args | undefined;
  return (...args) => {
    if (last?.length === args.length && args.every((value, i) => value === last?.[i])) return;
    last = args;
    draw(...args);
  };
}
