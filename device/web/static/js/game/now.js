// A game in progress: whose turn, the racks, whatever is in dispute, and the table.

import { note, panel } from "../core/controls.js";
import { h } from "../core/dom.js";
import { inPlay } from "../core/store.js";
import { t } from "../core/words.js";
import { foulPhoto } from "../drawing/board.js";
import { hintButtons } from "../hints/hint.js";
import { correctionsPanel } from "../mending/corrections.js";
import { tools } from "../mending/interventions.js";
import { putBack } from "../mending/put-back.js";
import { pointedOut, turnInBrief } from "../results/games.js";
import { banner } from "./banner.js";
import { dealPanel } from "./deal.js";
import { questions } from "./questions.js";
import { rackPanel, racks } from "./racks.js";
import { doubts, tablePanel } from "./table.js";

/** `head` stands in place of the banner: the seats' buttons do. */
export function now(state, head = banner(state)) {
  const foul =
    state.fouls.length > 0 && panel(t("page_game.foul"), { class: "foul" }, foulPhoto(state, state.table));
  const way = state.put_back && state.present && putBack(state);
  const disputed = foul || way || state.doubts.length > 0;
  // In Okey nothing lies on the table until a hand is shown.
  const bare = state.rules.shows_hand && !(state.present ?? state.live ?? state.table).length;
  const table = state.has_camera && !bare && tablePanel(state);
  return [
    h(
      "div.top",
      { class: [disputed && "disputed", !inPlay() && "ended"] },
      head,
      state.has_camera && racks(state),
    ),
    hintButtons(state),
    state.doubts.length > 0 && doubts(state),
    state.phase === "racks" && rackPanel(state),
    state.phase === "racks" && questions(state.ending, undefined, state.current),
    state.rules.discards && !disputed && dealPanel(state),
    state.phase === "foul" ? h("div.pair.fouled", foul, way) : way,
    state.phase === "foul" ? table : (foul || table) && h("div.pair", foul, table),
    state.rules.discards && disputed && dealPanel(state),
    inPlay() && !state.rules.discards && closedTurns(state),
    tools(state),
    correctionsPanel(state),
  ];
}

function closedTurns({ game }) {
  const names = Object.fromEntries(game.players.map(({ seat, name }) => [seat, name]));
  const line = (turn) => [
    h("li", { class: `seat-${turn.seat}` }, turnInBrief(turn, names)),
    turn.pointed_out.length > 0 && h("li", pointedOut(turn)),
  ];
  return (
    game.unpressed.length > 0 &&
    panel(
      t("page_game.closed"),
      { class: "closed" },
      h("ul.rows", game.unpressed.map(line)),
      note(t("page_game.closed.note")),
    )
  );
}
