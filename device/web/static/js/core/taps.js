// A second tap must not hit whatever the first has moved under the finger. So a tap leaves an unseen shield
// on its spot for a moment. The rest of the page can be tapped at once.

import { h } from "./dom.js";
import { redraw } from "./store.js";

const SHIELD_MS = 600; // a little over the double-click time that systems allow by default
const FIELDS = "input, select, textarea, label";

let spot = null;
let timer;

/** Props for a button that people tap again and again, such as "+". It has no shield unless it moves. */
export const REPEATS = { "data-repeats": true };

/** Drawn both on the page and in the dialog, which lies above all of the page. */
export const shield = () => spot && h("div.shield", { style: `left: ${spot.x}px; top: ${spot.y}px` });

function raise(x, y) {
  spot = { x, y };
  clearTimeout(timer);
  timer = setTimeout(() => {
    spot = null;
    redraw();
  }, SHIELD_MS);
  redraw();
}

addEventListener("click", ({ target, detail, clientX: x, clientY: y }) => {
  if (detail === 0 || target.closest(`.shield, ${FIELDS}`)) return; // a key's click has no detail
  const repeating = target.closest("[data-repeats]");
  if (!repeating || !repeating.contains(document.elementFromPoint(x, y))) raise(x, y);
});
