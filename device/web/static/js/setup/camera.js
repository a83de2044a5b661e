// The live view, and the play area on it.

import { load } from "../core/connection.js";
import { button, buttons, linkButton, note, once, panel, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { change, offerPairing } from "../core/pairing.js";
import { app, changing, inGame, toast } from "../core/store.js";
import { t } from "../core/words.js";
import { live, livePicture, over } from "./live-view.js";

const SMALLEST = 0.06; // of the frame
const KEY_STEP = 0.01;
const WHOLE = [0, 0, 1, 1];
// Each corner, by the two edges of [left, top, right, bottom] that it moves.
const CORNERS = {
  "page_setup.corner.top_left": [0, 1],
  "page_setup.corner.top_right": [2, 1],
  "page_setup.corner.bottom_right": [2, 3],
  "page_setup.corner.bottom_left": [0, 3],
};
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let draft = null; // the play area while it is being changed; otherwise a swipe over the picture scrolls

export function cameraPanel() {
  const body = inGame()
    ? note(t("page_setup.camera.hidden"))
    : app.phone.paired
      ? once(load("/api/play-area"), aiming)
      : [note(t("page_setup.camera.unpaired")), buttons(button(t("page_setup.camera.pair"), offerPairing))];
  return panel(t("page_setup.camera"), { class: "camera" }, body);
}

function aiming({ area: saved }) {
  const area = draft ?? saved ?? WHOLE;
  const box = h("div.area", {
    style: over(area),
    onpointerdown: draft && ((event) => drag(event, (dx, dy) => slid(area, dx, dy))),
  });
  const handle = ([name, edges]) =>
    h("button.handle", {
      type: "button",
      "aria-label": t(name),
      style: `left: ${100 * area[edges[0]]}%; top: ${100 * area[edges[1]]}%`,
      onpointerdown: (event) => drag(event, (dx, dy) => stretched(area, edges, dx, dy)),
      onkeydown: changing((event) => {
        if (!ARROWS[event.key]) return;
        event.preventDefault();
        draft = stretched(area, edges, ...ARROWS[event.key].map((sign) => sign * KEY_STEP));
      }),
    });
  const picture = livePicture(() => (draft = null));
  return [
    h(
      "div.aim",
      { id: "aim", class: draft && "changing" },
      picture ? [h("div.shade", picture, box), draft && Object.entries(CORNERS).map(handle)] : null,
    ),
    live.trouble && h("p.hint", live.trouble),
    note(t(draft ? "page_setup.area.how" : "page_setup.area.why")),
    draft
      ? buttons(
          primary(t("page_setup.area.save"), () => saveArea(area)),
          button(
            t("page.cancel"),
            changing(() => (draft = null)),
          ),
        )
      : buttons(
          primary(
            t("page_setup.area.change"),
            changing(() => (draft = area)),
            { disabled: !live.frame },
          ),
          saved && button(t("page_setup.area.remove"), () => saveArea(null)),
          linkButton(t("page_box.guide.begin"), "#setup/guide"),
        ),
  ];
}

async function saveArea(area) {
  if (!(await change("PUT", "/api/play-area", { area }))) return;
  load("/api/play-area").data = { area };
  draft = null;
  toast(t(area ? "page_setup.area.saved" : "page_setup.area.removed"));
}

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function slid([left, top, right, bottom], dx, dy) {
  const [x, y] = [clamp(dx, -left, 1 - right), clamp(dy, -top, 1 - bottom)];
  return [left + x, top + y, right + x, bottom + y].map((edge) => clamp(edge, 0, 1));
}

function stretched(area, edges, ...by) {
  const moved = [...area];
  edges.forEach((edge, axis) => {
    const [least, most] = edge < 2 ? [0, area[edge + 2] - SMALLEST] : [area[edge - 2] + SMALLEST, 1];
    moved[edge] = clamp(area[edge] + by[axis], least, most);
  });
  return moved;
}

function drag(start, areaAfter) {
  const { target } = start;
  const { width, height } = document.getElementById("aim").getBoundingClientRect();
  const move = changing((event) => {
    draft &&= areaAfter((event.clientX - start.clientX) / width, (event.clientY - start.clientY) / height);
  });
  target.setPointerCapture(start.pointerId);
  target.addEventListener("pointermove", move);
  target.addEventListener("lostpointercapture", () => target.removeEventListener("pointermove", move), {
    once: true,
  });
}
