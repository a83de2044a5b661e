// The dialogs that change the course of a game: undoing, overruling, the clock, and ending it early.

import { button, buttons, primary } from "../core/controls.js";
import { askFirst, cancelButton, finish, unchanged } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, command, whenPaired } from "../core/pairing.js";
import { app, closeDialog, inGame, inPlay, nameOf, openDialog, stillPlaying } from "../core/store.js";
import { minutes, sentence, t } from "../core/words.js";
import { meld } from "../drawing/tiles.js";
import { giveTiles, leave } from "./corrections.js";
import { reportButton } from "./report.js";

const CLOCK_CHOICES = [30, 60, 90, 120, 180, 300]; // seconds

function undo() {
  const { game, undo: what } = app.state;
  const body = () => [
    h("p.lead", sentence(what.message)),
    what.tiles.length > 0 && [
      h("p", t("page_mend.undo.tiles", { name: nameOf(what.seat) })),
      meld(what.tiles),
    ],
    buttons(
      primary(t("page_mend.undo.yes"), () => finish(change("POST", "/api/undo", { entries: game.entries }))),
      cancelButton(),
    ),
  ];
  openDialog(
    t("page_mend.undo.title"),
    body,
    unchanged((state) => [state.game?.id, state.game?.entries]),
  );
}

export function overrule() {
  const sameTurn = unchanged((state) => [state.game?.id, state.game?.turns]);
  askFirst(
    t("page_mend.overrule.title"),
    t("page_mend.overrule.note"),
    t("page_mend.overrule.yes"),
    () => command("overrule"),
    sameTurn,
  );
}

function setClock() {
  const set = (seconds) => () => finish(change("PUT", "/api/clock", { seconds }), t("page_mend.clock.done"));
  const choice = (seconds) =>
    button(seconds ? minutes(seconds) : t("page_mend.clock.off"), set(seconds), {
      "aria-pressed": seconds === app.state.clock.limit,
    });
  const body = () => [
    h("p", t("page_mend.clock.note")),
    h("div.choices", [...CLOCK_CHOICES, null].map(choice)),
  ];
  openDialog(t("page_mend.clock.title"), body, inPlay);
}

function endEarly() {
  const leaver = ({ seat, name }) => button(t("page_mend.leave", { name }), () => leave(seat));
  const body = () => [
    h("p", t("page_mend.end.note")),
    buttons(
      !app.state.game?.ended && primary(t("page_mend.end.blocked"), () => finish(command("end-blocked"))),
      button(t("page_mend.end.give_up"), () => finish(command("give-up"))),
      button(t("page.play_on"), closeDialog),
    ),
    !app.state.game?.ended && h("div.buttons.apart", stillPlaying().map(leaver)),
  ];
  openDialog(
    t("page_mend.end.title"),
    body,
    unchanged((state) => state.game?.id),
  );
}

/** The row of buttons under a game, in play or finished. */
export function tools(state) {
  const tool = (code, act) => button(t(code), whenPaired(act));
  return h(
    "div.buttons.tools",
    inPlay() && !state.paused && tool("page_game.pause", () => command("pause")),
    inPlay() && tool("page_mend.clock", setClock),
    // The game may have started by itself, with people in other chairs.
    inPlay() &&
      state.has_camera &&
      state.game.turns < 2 * state.game.players.length &&
      h("a.button", { href: "#setup" }, t("page_end.who_sits")),
    state.undo && tool("page_mend.undo", undo),
    state.has_camera && reportButton(),
    state.has_camera && !state.rules.shows_hand && tool("page_mend.give", giveTiles),
    state.phase === "racks" && state.has_camera && tool("page_scores.next", () => command("lobby")),
    inGame() || !state.sheet
      ? tool("page_mend.end", endEarly)
      : h("a.button", { href: `#games/${state.game.id}` }, t("page_scores.turn_by_turn")),
  );
}
