// After a game: the best play that each player missed, step by step.

import { load } from "../core/connection.js";
import { button, buttons, note, once, panel } from "../core/controls.js";
import { h } from "../core/dom.js";
import { changing, inGame } from "../core/store.js";
import { t } from "../core/words.js";
import { inRackOrder, meld } from "../drawing/tiles.js";
import { stepByStep } from "../hints/steps.js";

let chosenSeat = null;
let reached = {};

export function missedScreen({ game }, id) {
  const show = ({ players: all }) => {
    const player = all.find(({ seat }) => seat === chosenSeat) ?? all.find(({ missed }) => missed) ?? all[0];
    const choice = ({ seat, name }) =>
      button(
        name,
        changing(() => (chosenSeat = seat)),
        { "aria-pressed": seat === player.seat },
      );
    return [
      buttons(all.map(choice)),
      player.missed ? missedPlay(player) : h("p.empty", t("page_scores.missed.none", player)),
      note(t("page_scores.missed.note")),
    ];
  };
  return [
    h("h1.title", t("page_scores.missed")),
    inGame()
      ? h("p.empty", t("page_server.no_help"))
      : once(load(`/api/games/${id}/missed`, game?.entries), show),
  ];
}

function missedPlay({ name, missed }) {
  const { turn, rack, tiles, laid, out, certain, steps } = missed;
  const of = JSON.stringify(missed);
  if (reached.of !== of) reached = { of, step: 0 };
  const values = { name, turn, count: tiles.length };
  return [
    panel(
      t("page_scores.missed.turn", values),
      {},
      h("p.lead", t(out ? "page_scores.missed.out" : "page_scores.missed.more", values)),
      h("p", t(laid ? "page_scores.missed.laid" : "page_scores.missed.laid_none", { name, count: laid })),
      h("div.shelf", meld(inRackOrder(rack), "small")),
      !certain && note(t("page_scores.missed.uncertain")),
    ),
    panel(t("page_scores.missed.how"), {}, stepByStep(steps, reached)),
  ];
}
