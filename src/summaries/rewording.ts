// The library's messages speak to programmers. This makes them speak of flags, or a page's controls.
// test/cli/rewording.test.ts provokes each message whose words are matched here.

/** Text in quotes is the user's own, and is never reworded. */
const QUOTED = /"(?:[^"\\]|\\.)*"/.source;

/** Options whose names are plain words are known by the word before them. */
const PLAIN =
  /(?<=^|\b(?:[Ss]et|raise|Leave|for|without|with|but|and|or) )(?:k|init|degree|criterion|consequent|limit|kind|aggregate)\b/
    .source;

/** "the option seed" or "Option measures[0]"; or a bare name, as in "minCount: 4" or "raise limit". */
const MENTION = new RegExp(
  `${QUOTED}|\\b(?:the )?[Oo]ptions? (\\w+)(?:\\[\\d+\\])?|(\\b[a-z]+[A-Z]\\w*|${PLAIN})(?::(?= \\d))?`,
  "g",
);

/** Wording about arguments and values that only a program has. */
export const PHRASES = new Map([
  ["points has", "the table has"],
  ["like points", "like the table"],
  ["itemsets, the option limit", "itemsets, which is the option limit"],
  ["rules, the option limit", "rules, which is the option limit"],
  ["or for the top few", "or for a few with the option top"],
  ["an array of them", "a list of them"],
]);
const PHRASE = new RegExp([QUOTED, ...PHRASES.keys()].join("|"), "g");

/** `names` has what the user calls each option. */
export function reworded(message: string, names: ReadonlyMap<string, string | undefined>): string {
  return message
    .replace(PHRASE, (text) => PHRASES.get(text) ?? text)
    .replace(MENTION, (text, announced, bare) => names.get(announced ?? bare) ?? text);
}

/** The parts of the library's advice for which the playground has no control. */
export const COMMAND_REMEDIES = [
  / Raise minSupport or .*/,
  / \(minSupport: [^)]*\)/,
  /, or set asTyped to [a-z ]*/,
];

export function withoutCommandRemedies(message: string): string {
  return COMMAND_REMEDIES.reduce((rest, remedy) => rest.replace(remedy, ""), message);
}

/** Whether a message speaks of any of these options. */
export function mentions(message: string, ...options: string[]): boolean {
  return [...message.matchAll(MENTION)].some(([, announced, bare]) =>
    options.includes(announced ?? bare),
  );
}
