// The page's frame: the tabs, notices, toasts and the dialog.

import { keepAwake } from "./buttons/awake.js";
import { buttonScreen } from "./buttons/buttons.js";
import { allowSounds, playSignal } from "./buttons/sounds.js";
import { follow } from "./core/connection.js";
import { button } from "./core/controls.js";
import { draw, h } from "./core/dom.js";
import { keepStanding, offerPairing } from "./core/pairing.js";
import { speak } from "./core/speech.js";
import { app, closeDialog, drawWith, inGame, inPlay, redraw, toast } from "./core/store.js";
import { shield } from "./core/taps.js";
import { catalog, t } from "./core/words.js";
import { drawClock } from "./game/clock.js";
import { lobby } from "./game/lobby.js";
import { now } from "./game/now.js";
import { games } from "./results/games.js";
import { finale, scores, waitingNotice, waitingPanels } from "./results/scores.js";
import { languageButton } from "./setup/languages.js";
import { setup } from "./setup/setup.js";
import { keepTime } from "./setup/time.js";

const CLOCK_MS = 250;
const TABS = new Map([
  ["now", { label: t("page.tab.now"), show: (state) => present(state, !state.has_camera) }],
  ["button", { label: t("page.tab.button"), show: (state) => present(state, true) }],
  ["scores", { label: t("page.tab.scores"), show: scores }],
  ["games", { label: t("page.tab.games"), show: games }],
  ["setup", { label: t("page.tab.setup"), show: setup }],
]);

const present = (state, asButtons) => [gameScreen(state, asButtons), waitingPanels(state)];

function gameScreen(state, asButtons) {
  if (state.phase === "lobby") return lobby(state);
  if (state.phase === "scores" || !(inPlay() || state.has_camera)) return finale(state);
  return asButtons ? buttonScreen(state) : now(state);
}

const showsButtons = () => document.querySelector(".presses") !== null;

const page = document.getElementById("page");
const dialog = document.getElementById("dialog");

function render() {
  const [asked, ...details] = location.hash.slice(1).split("/");
  const tab = TABS.has(asked) ? asked : "now";
  const { state } = app;
  if (app.dialog && !app.dialog.holds()) app.dialog = null;
  const content = state ? TABS.get(tab).show(state, ...details) : h("h1.empty", t("page.connecting"));
  draw(
    page,
    masthead(tab),
    h(
      "aside.notices",
      { "aria-label": t("page.notices"), "aria-live": "polite" },
      state && notices(state, tab),
    ),
    h("main", { key: tab, class: !app.online && "stale" }, content),
    h("div.toasts", { role: "status" }, !app.dialog && toastShown()),
    shield(),
  );
  drawClock();
  drawDialog();
  keepTime();
  keepAwake(showsButtons());
}

function masthead(tab) {
  const link = ([name, { label }]) =>
    h("a", { href: `#${name}`, "aria-current": name === tab && "page" }, label);
  const letters = [..."rummy"].map((letter) => h("i", letter));
  return h(
    "header.masthead",
    h("span.brand", { role: "img", "aria-label": "rummyref" }, letters, "ref"),
    h("nav", { "aria-label": t("page.tabs") }, [...TABS].map(link)),
    languageButton(),
    app.phone.paired
      ? h("span.standing", t("page.paired"))
      : app.state && button(t("page.pair"), offerPairing, { class: "slight" }),
  );
}

function notices(state, tab) {
  return [
    !app.online && h("p.notice.offline", t("page.offline")),
    state.notices.map(({ about, message }) =>
      h(
        "p.notice",
        message,
        about === "inks" && [" ", h("a", { href: "#setup/learn" }, t("page_setup.learn"))],
      ),
    ),
    ["now", "button"].includes(tab) && waitingNotice(state),
    !["now", "button"].includes(tab) && inGame() && h("a.ticker", { href: "#now" }, state.headline),
  ];
}

const toastShown = () => app.toast && h("p.toast", { class: app.toast.kind }, app.toast.message);

function drawDialog() {
  if (!app.dialog) {
    dialog.close();
    return draw(dialog);
  }
  const { title, body } = app.dialog;
  const close = button("✕", closeDialog, { class: "slight", "aria-label": t("page.close") });
  draw(
    dialog,
    h("div.dialog-head", h("h2", { id: "dialog-title" }, title), close),
    h("div.dialog-body", { key: app.dialog }, body()),
    h("div.toasts", { role: "alert" }, toastShown()),
    shield(),
  );
  if (!dialog.open) dialog.showModal();
}

dialog.addEventListener("close", () => dialog.open || closeDialog());
addEventListener("hashchange", () => {
  scrollTo(0, 0);
  closeDialog();
});
addEventListener("click", () => {
  allowSounds();
  keepAwake(showsButtons());
});
Object.assign(document.documentElement, { lang: catalog.locale, dir: catalog.direction });
setInterval(drawClock, CLOCK_MS);
drawWith(render);
follow(keepStanding, (signal) => {
  playSignal(signal);
  speak(signal);
});
if (location.hash === "#spent-link") toast(t("page_setup.link.spent"), "bad");
redraw();
