// After a game: the best play that each player missed, step by step.

import { load } from "../core/connection.js";
import { button, buttons, note, once, panel } from "../core/controls.js";
import { h } from "../core/dom.js";
import { changing, inGame } from "../core/store.js";
import { t } from "../core/words.js";
import { inRackOrder, meld } from "../drawing/tiles.js";
import { stepsPanel } from "../mending/put-back.js";
import { wayBack } from "../mending/way-back.js";

let chosenSeat = null;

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
  const { turn, rack, tiles, laid, out, certain, present, way } = missed;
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
    stepsPanel(wayBack(way, present), name, {
      title: t("page_scores.missed.how"),
      boards: [t("page_scores.missed.before"), t("page_scores.missed.after")],
      together: "page_scores.step.together",
      move: ["page_scores.step.move_one", "page_scores.step.move"],
      return: ["page_scores.step.lay_one", "page_scores.step.lay"],
      take: ["page_scores.step.take_one", "page_scores.step.take"],
    }),
  ];
}
