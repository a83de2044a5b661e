// /screen: the public state, drawn for a television. It has no controls, and sends nothing but GETs.

import { keepAwake } from "../buttons/awake.js";
import { follow, load } from "../core/connection.js";
import { draw, h } from "../core/dom.js";
import { speak } from "../core/speech.js";
import { app, drawWith, inGame, redraw } from "../core/store.js";
import { catalog, t } from "../core/words.js";
import { drawClock } from "../game/clock.js";
import { fitLists } from "./fitting.js";
import { gameView } from "./game.js";
import { lobbyView, scoresView } from "./scores.js";
import { tournamentView } from "./tournament.js";

const CLOCK_MS = 250;
const PAGE_MS = 10_000;

const screen = document.getElementById("screen");
let page = 0;

/** A tournament gives way to the host's own game, unless the address ends in #tournament. */
function view(state) {
  const { data, error } = load("/api/tournament");
  const pinned = location.hash === "#tournament";
  const tournament = !error && data && (pinned || data.recent) && data;
  const itsTurn = state.phase === "lobby" || (!inGame() && page % 4 < 2);
  if (tournament && (pinned || itsTurn)) return tournamentView(tournament);
  if (inGame()) return gameView(state);
  return state.phase === "lobby" ? lobbyView(state) : scoresView(state);
}

function render() {
  const { state, online } = app;
  draw(
    screen,
    state && !online && h("p.notice", { role: "status" }, t("page.offline")),
    h(
      "main",
      { class: !online && "stale" },
      state ? view(state) : h("header", h("h1", t("page.connecting"))),
    ),
  );
  drawClock();
  fitLists(page);
  keepAwake(true);
}

Object.assign(document.documentElement, { lang: catalog.locale, dir: catalog.direction });
setInterval(drawClock, CLOCK_MS);
setInterval(() => {
  page += 1;
  redraw();
}, PAGE_MS);
addEventListener("resize", redraw);
addEventListener("hashchange", redraw);
drawWith(render);
follow(() => {}, speak);
redraw();
