// "Put it back": the steps to the last legal table, with both tables drawn side by side.

import { button, buttons, note, panel } from "../core/controls.js";
import { h } from "../core/dom.js";
import { changing, nameOf } from "../core/store.js";
import { t } from "../core/words.js";
import { meld, tile, tileName } from "../drawing/tiles.js";
import { boards, isCrowded } from "./put-back-boards.js";
import { wayBack } from "./way-back.js";

const STEP_MS = 1100;
const LINGER_MS = 1800;

let shown = { of: "" };
let wantedAsItLies = false;

// Each kind of step has a code for one tile, and one for several.
const PUT_BACK = {
  title: t("page_game.back.title"),
  boards: [t("page_game.back.now"), t("page_game.back.then")],
  together: "page_game.step.together",
  take: ["page_game.step.take_one", "page_game.step.take"],
  move: ["page_game.step.move_one", "page_game.step.move"],
  return: ["page_game.step.return_one", "page_game.step.return"],
};

export function putBack(state) {
  const way = wayBack(state.put_back, state.present);
  const name = nameOf(state.current);
  if (way.steps.length) return stepsPanel(way, name);
  return panel(PUT_BACK.title, { class: "put-back" }, h("p.lead.done", t("page_game.back.done", { name })));
}

function stepsPanel(way, player) {
  const { steps } = way;
  const of = JSON.stringify(
    steps.map(({ kind, tiles }) => [kind, tiles.map(({ now, was }) => (now ?? was).tile)]),
  );
  if (shown.of !== of) shown = { of, chosen: null, playing: false };
  const asItLies = wantedAsItLies;
  const mode = (label, wanted) =>
    button(
      label,
      changing(() => (wantedAsItLies = wanted)),
      { class: "slight", "aria-pressed": asItLies === wanted },
    );
  const others = t(isCrowded(way) && !asItLies ? "page_game.back.left_out" : "page_game.back.faded");
  return panel(
    PUT_BACK.title,
    { class: "put-back" },
    button(
      t("page_game.back.play"),
      changing(() => play(steps.length)),
      { class: "corner", disabled: shown.playing },
    ),
    h(
      "div.way",
      h(
        "ol.steps",
        steps.map((step) => stepCard(step, player)),
      ),
      boards(way, { ...shown, asItLies, player, titles: PUT_BACK.boards, stepMs: STEP_MS }),
    ),
    buttons(
      mode(t("page_game.back.tidied"), false),
      mode(t("page_game.back.as_it_lies"), true),
      note(
        shown.chosen
          ? t("page_game.back.tap_again")
          : [others, steps.length > 1 && [" ", t("page_game.back.tap")]],
      ),
    ),
  );
}

function play(count) {
  const mine = Object.assign(shown, { playing: true });
  setTimeout(
    changing(() => (mine.playing = false)),
    (mine.chosen === null ? count : 1) * STEP_MS + LINGER_MS,
  );
  showBoards();
}

const showBoards = () => document.querySelector(".board").scrollIntoView({ block: "nearest" });

function stepCard(step, player) {
  const codes = step.tiles.map(({ now, was }) => (now ?? was).tile);
  const whole = step.tiles.length === step.row.length;
  const these = { tile: tileName(codes[0]), count: codes.length, name: player };
  const [one, several] = PUT_BACK[step.kind];
  const words = t(
    step.kind === "move" && whole ? PUT_BACK.together : codes.length === 1 ? one : several,
    these,
  );
  const arrives = (placed) => step.tiles.some(({ was }) => was === placed);
  const goal = h(
    "span.meld",
    step.row.map((one) => tile(one.tile, { class: arrives(one) ? "arrives" : "waits" })),
  );
  const chosen = shown.chosen === step.number;
  const choose = changing(() => {
    Object.assign(shown, { chosen: chosen ? null : step.number, playing: false });
    showBoards();
  });
  return h(
    "li",
    h(
      "button.step",
      { type: "button", class: step.kind, "aria-pressed": chosen, onclick: choose },
      h("span.step-words", h("span.number", step.number), words),
      h(
        "span.step-tiles",
        step.kind === "take"
          ? h("span.shelf", meld(codes))
          : [!whole && [meld(codes), h("span.to", "→")], goal],
      ),
    ),
  );
}
