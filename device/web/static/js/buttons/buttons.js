// A phone as one seat's button, or a tablet as everyone's.

import { button, field, note, panel } from "../core/controls.js";
import { askFirst, unchanged } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, whenPaired } from "../core/pairing.js";
import { app, changing, inPlay, players, stillPlaying } from "../core/store.js";
import { t } from "../core/words.js";
import { answers, headline, moodOf, title } from "../game/banner.js";
import { clock } from "../game/clock.js";
import { now } from "../game/now.js";
import { soundsAreOn, switchSounds } from "./sounds.js";

const SERVED = "rummyref-seat";
const DOUBLE_TAP_MS = 800;

let tappedAt = -Infinity;

/** The seat that this phone is the button of; null for all of them. */
function servedSeat() {
  const chosen = localStorage.getItem(SERVED);
  return stillPlaying().find(({ seat }) => String(seat) === chosen)?.seat ?? null;
}

/** `moment` makes the referee refuse a press that reaches it twice, or only after the game has moved on. */
function press(seat, moment) {
  if (performance.now() - tappedAt < DOUBLE_TAP_MS) return null;
  tappedAt = performance.now();
  return change("POST", `/api/seats/${seat}/press`, { moment });
}

export function buttonScreen(state) {
  const served = servedSeat();
  // One who has left may still have a rack to show.
  const present = players().filter(({ seat, left }) => !left || seat === state.current);
  const seats = present.filter(({ seat }) => served === null || seat === served);
  const callers = seats.filter(({ seat }) => mayCallOut(seat, state));
  const head = [
    h(
      "div.press-words",
      { class: [moodOf(state), `seat-${state.current}`] },
      h("h1", title(state)),
      headline(state),
    ),
    h(
      "div.presses",
      { class: seats.length > 2 && "many" },
      seats.map((seat) => seatButton(seat, state, seats.length === 1)),
    ),
    answers(state) ??
      h(
        "div.buttons.tools",
        callers.map((seat) => goingOut(seat, state)),
      ),
  ];
  return [now(state, head), options(served)];
}

function seatButton({ seat, name }, state, alone) {
  const lit = seat === state.current;
  return h(
    "button.press",
    {
      type: "button",
      class: [`seat-${seat}`, lit && moodOf(state)],
      "aria-current": lit,
      "aria-label": t("page_buttons.press", { name }),
      disabled: !app.online,
      onclick: () => press(seat, state.moment),
    },
    h("bdi.name", name),
    (lit || alone) && inPlay() && clock(),
  );
}

/** So may whoever has just played: they may have pressed first, or been asked to say it again. */
function mayCallOut(seat, { current, game, has_camera }) {
  const justPlayed = seat === game.last_seat && game.last_played.length > 0;
  // With no camera, people may not have tapped for every turn.
  return inPlay() && (seat === current || justPlayed || !has_camera);
}

/** What a long press is on a wired button. With no camera nobody has counted, so it states the count. */
function goingOut({ seat, name }, { has_camera }) {
  const ask = () =>
    askFirst(
      t("page_buttons.out.title", { name }),
      t("page_buttons.out.note"),
      t("page_buttons.out.yes"),
      () =>
        has_camera
          ? change("POST", `/api/seats/${seat}/press`, { held: true, moment: app.state.moment })
          : change("PUT", `/api/seats/${seat}/count`, { count: 0 }),
      unchanged((state) => [state.game?.id, state.game?.turns]),
    );
  return button(t("page_buttons.out", { name }), whenPaired(ask));
}

function options(served) {
  const serve = changing(({ target }) => localStorage.setItem(SERVED, target.value));
  const seats = stillPlaying().map(({ seat, name }) => h("option", { value: seat }, name));
  return panel(
    t("page_setup.phone"),
    {},
    field(
      t("page_buttons.serves"),
      h(
        "select",
        { value: String(served ?? "all"), onchange: serve },
        h("option", { value: "all" }, t("page_buttons.everyone")),
        seats,
      ),
    ),
    field(
      t("page_buttons.sounds"),
      h("input", {
        type: "checkbox",
        checked: soundsAreOn(),
        onchange: changing(({ target }) => switchSounds(target.checked)),
      }),
    ),
    note(t("page_buttons.awake")),
  );
}
