// Keeps words of the other writing direction from reordering their neighbours: a Hebrew name in an English
// sentence would turn the "+289" after it into "289+", and so would a Hebrew sentence.

import { catalog } from "./words.js";

const RIGHT_TO_LEFT = String.raw`[\p{Script=Hebrew}\p{Script=Arabic}]`;
const LEFT_TO_RIGHT = String.raw`(?:(?!${RIGHT_TO_LEFT})\p{L})`;
const SIGNED_NUMBER = String.raw`(?<![\p{L}\p{N}])[+−-]\d+`;
const phrase = (letter) => String.raw`${letter}(?:[ .'’:/_-]*${letter}|\p{M}|\d)*`;

const AGAINST_THE_PAGE = new RegExp(
  catalog.direction === "rtl" ? `${phrase(LEFT_TO_RIGHT)}|${SIGNED_NUMBER}` : phrase(RIGHT_TO_LEFT),
  "gu",
);

/** The text with each such part between Unicode's "first strong isolate" and its closing mark. */
export const isolated = (text) => text.replace(AGAINST_THE_PAGE, "\u2068$&\u2069");
