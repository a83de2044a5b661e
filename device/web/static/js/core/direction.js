// Keeps words of the other writing direction from reordering their neighbours: a Hebrew name in an English
// sentence would turn the "+289" after it into "289+", and so would a Hebrew sentence.

import { catalog, t } from "./words.js";

const RIGHT_TO_LEFT = String.raw`[\p{Script=Hebrew}\p{Script=Arabic}]`;
const LEFT_TO_RIGHT = String.raw`(?:(?!${RIGHT_TO_LEFT})\p{L})`;
const SIGNED_NUMBER = String.raw`[+−-]\d+`;
// Such as the Hebrew for "by 3". Safari before 16.4 cannot look behind in a pattern.
const HYPHENATED = /^[\p{L}\p{N}][+−-]/u;
const JOKER = t("phrase.joker");
const phrase = (letter) => String.raw`${letter}(?:[ \d.'’:/_-]*${letter}|\p{M}|\d)*`;
const pattern = (source) => new RegExp(source, "gu");

const RIGHT_TO_LEFT_PARTS = pattern(phrase(RIGHT_TO_LEFT));
const LEFT_TO_RIGHT_PARTS = pattern(`${phrase(LEFT_TO_RIGHT)}|${SIGNED_NUMBER}`);
// As a foul tells of one: "8 9 joker 12".
const RUNS = pattern(String.raw`\d+(?:(?: ${JOKER})* \d+)+(?: ${JOKER})*`);

/** Between Unicode's isolating marks, where a text takes the direction of its own first letter. */
export const setApart = (text) => `\u2068${text}\u2069`;

/** The text with each part that runs against the page set apart. */
export function isolated(text) {
  if (catalog.direction === "ltr") return text.replace(RIGHT_TO_LEFT_PARTS, setApart);
  if (text.search(RIGHT_TO_LEFT_PARTS) < 0)
    return text.search(LEFT_TO_RIGHT_PARTS) < 0 ? text : setApart(text);
  // A catalog may guard a sign with a mark of its own, for the terminal. Here that would join its neighbours.
  return text
    .replaceAll(/\u200e(?=[+−-]\d)/g, "")
    .replace(LEFT_TO_RIGHT_PARTS, (part, at, whole) =>
      at > 0 && HYPHENATED.test(whole.slice(at - 1)) ? part : setApart(part),
    )
    .replace(RUNS, (run) => setApart(run.replaceAll(JOKER, setApart)));
}
