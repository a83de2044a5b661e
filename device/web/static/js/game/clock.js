// The big clock. It is drawn apart from the page, several times a second.

import { refereeNow } from "../core/connection.js";
import { draw, h } from "../core/dom.js";
import { app } from "../core/store.js";
import { minutes, t } from "../core/words.js";

const WARNING_SECONDS = 30;
const LAST_SECONDS = 10;

export const clock = () => h("span.clock", { id: "clock", key: "clock", role: "timer", island: true });

export function drawClock() {
  const place = document.getElementById("clock");
  if (!place) return;
  const { limit, used, since } = app.state.clock;
  const spent = used + (since === null ? 0 : Math.max(0, refereeNow() - since));
  const left = limit === null ? null : Math.max(0, Math.round((limit - spent) * 100) / 100);
  const mood =
    left === null || left > Math.min(WARNING_SECONDS, limit / 2)
      ? "calm"
      : left > LAST_SECONDS
        ? "hurry"
        : "last";
  const share = left === null ? 1 : left / limit;
  const caption =
    left === 0
      ? t("page_game.clock.up")
      : since === null
        ? t("page_game.clock.stopped")
        : left === null
          ? t("page.no_limit")
          : t("page_game.clock.left");
  draw(
    place,
    h(
      "svg",
      { viewBox: "-50 -50 100 100", class: mood, "aria-hidden": true },
      h("circle.track", { r: 46 }),
      share > 0 && h("circle.left", { r: 46, pathLength: 1, "stroke-dasharray": `${share.toFixed(3)} 1` }),
    ),
    h("strong", minutes(left === null ? spent : Math.ceil(left))),
    h("span", caption),
  );
}
