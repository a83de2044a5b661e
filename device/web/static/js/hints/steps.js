// A play's moves, one at a time: where the tiles come from, and the meld that they make.

import { button, buttons, note, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { changing } from "../core/store.js";
import { REPEATS } from "../core/taps.js";
import { t } from "../core/words.js";
import { meld, tile } from "../drawing/tiles.js";

/** `reached.step` is the place of the step that is shown. The buttons change it. */
export function stepByStep(steps, reached) {
  const at = Math.min(reached.step, steps.length - 1);
  const { message, before, from_rack, from_rows, row, after } = steps[at];
  const last = at === steps.length - 1;
  const go = (by) => changing(() => (reached.step = at + by));
  const source = (label, tiles) => h("div.hint-source", note(label), tiles);
  return h(
    "div.stack.hint-step",
    note(t("page_hint.step", { number: at + 1, steps: steps.length })),
    h("p.lead", { role: "status" }, message),
    h(
      "div.hint-sources",
      from_rack.length > 0 && source(t("page_hint.from_rack"), h("div.shelf", meld(from_rack))),
      from_rows.map(({ row: old, tiles }) => source(t("page_hint.from_table"), marked(before[old], tiles))),
    ),
    row.length > 0 && source(t("page_hint.makes"), meld(row)),
    steps.length > 1 &&
      buttons(
        button(t("page_hint.back"), go(-1), { disabled: at === 0, ...REPEATS }),
        primary(t("page_hint.next"), go(1), { disabled: last, ...REPEATS }),
      ),
    last &&
      steps.length > 1 &&
      source(
        t("page_hint.table_then"),
        h(
          "div.hint-sources",
          after.map((codes) => meld(codes, "small")),
        ),
      ),
  );
}

/** A row in which the tiles that stay behind are faded. */
function marked(codes, taken) {
  const left = [...taken];
  const isTaken = (code) => left.includes(code) && left.splice(left.indexOf(code), 1);
  return h(
    "span.meld",
    codes.map((code) => tile(code, { class: !isTaken(code) && "stays" })),
  );
}
