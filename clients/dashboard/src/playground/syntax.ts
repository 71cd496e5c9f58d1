import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const TOKENS: [RegExp, string | null][] = [
  [/^#.*/, "comment"],
  [/^"(\\.|[^"\\])*"?|^'(\\.|[^'\\])*'?/, "string"],
  [/^-?\d[\w.]*/, "number"],
  [/^(true|false|[A-Z][A-Z_\d]*)\b/, "atom"],
  [/^\w+/, null],
];

/** Text format. JSON and XML have enough in common with it to be read. */
const language = StreamLanguage.define({
  startState: () => ({ depth: 0 }),
  token(stream, state) {
    for (const [pattern, style] of TOKENS) if (stream.match(pattern)) return style;
    if (stream.eat(/[{[]/)) state.depth++;
    else if (stream.eat(/[}\]]/)) state.depth--;
    else stream.next();
    return null;
  },
  indent: ({ depth }, rest, { unit }) =>
    unit * Math.max(0, depth - (/^\s*[}\]]/.test(rest) ? 1 : 0)),
  languageData: { commentTokens: { line: "#" }, indentOnInput: /^\s*[}\]]$/ },
});

const colors = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)" },
  { tag: tags.string, color: "var(--green)" },
  { tag: tags.number, color: "var(--blue)" },
  { tag: tags.atom, color: "var(--violet)" },
]);

export const syntax = [language, syntaxHighlighting(colors)];
