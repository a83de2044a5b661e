// The first-run guide: pair, aim the camera until its view is right, and be told that it is ready.

import { load, request } from "../core/connection.js";
import { button, buttons, linkButton, note, once, panel, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { change, offerPairing } from "../core/pairing.js";
import { app, inGame, redraw } from "../core/store.js";
import { t } from "../core/words.js";
import { hardwareField } from "./hardware.js";
import { live, livePicture, over, pause } from "./live-view.js";

const SURVEY_MS = 1000;

let survey = null; // the latest: `{ advice, tiles, usable, area }`
let surveying = false;

/** For the lobby, until the guide has been followed, and again when the camera has been rehung. */
export function guideInvitation() {
  const state = load("/api/guide").data?.state ?? "done";
  if (state === "done") return null;
  return panel(
    t("page_box.guide"),
    {},
    h("p.lead", t(state === "moved" ? "page_box.guide.moved" : "page_box.guide.due")),
    buttons(linkButton(t("page_box.guide.begin"), "#setup/guide", "primary")),
  );
}

export function guide(state, step) {
  if (step === "ready") return ready();
  return [h("h1.title", t("page_box.guide")), h("section.panel.guide", steps(state))];
}

function steps(state) {
  if (!app.phone.paired) {
    return [h("p.lead", t("page_box.guide.pair")), buttons(primary(t("page_setup.pair.title"), offerPairing))];
  }
  if (!state.has_camera) return [h("p.lead", t("page_box.guide.no_camera")), buttons(otherCamera())];
  return inGame() ? note(t("page_setup.camera.hidden")) : aiming();
}

const otherCamera = () => linkButton(t("page_box.guide.other_camera"), "#setup/device");

function aiming() {
  if (!surveying) keepSurveying();
  const picture = livePicture();
  const { advice = [], tiles = [], usable, area } = survey ?? {};
  const dot = ([x, y]) => h("i.found", { style: `left: ${100 * x}%; top: ${100 * y}%` });
  const good = usable && !advice.length;
  const finish = async () => {
    if (await change("POST", "/api/guide/done")) location.hash = "#setup/guide/ready";
  };
  return [
    h("p", t("page_box.guide.how")),
    h(
      "div.aim",
      { id: "aim" },
      picture && h("div.shade", picture, area && h("div.area", { style: over(area) }), tiles.map(dot)),
    ),
    h("div.advice", { role: "status" }, live.trouble ? h("p.hint", live.trouble) : verdict(advice, area)),
    buttons(
      good && area
        ? primary(t("page_box.guide.keep"), finish)
        : button(t(good ? "page_box.guide.without_area" : "page_box.guide.anyway"), finish, {
            disabled: !usable,
          }),
      live.trouble && otherCamera(),
    ),
  ];
}

function verdict(advice, area) {
  if (!survey) return note(t("page_box.guide.looking"));
  if (advice.length) {
    return advice.map(({ problem, message }) => [h("h2.hint", t(`page_box.advice.${problem}`)), h("p", message)]);
  }
  return area
    ? [h("h2.good", t("page_box.guide.good")), h("p", t("page_box.guide.area_found"))]
    : [h("h2.hint", t("page_box.guide.corners")), h("p", t("page_box.guide.corners_how"))];
}

async function keepSurveying() {
  surveying = true;
  do {
    if (!document.hidden) {
      const { ok, data } = await request("GET", "/api/guide/view");
      survey = ok ? data : null;
      redraw();
    }
    await pause(SURVEY_MS);
  } while (document.querySelector(".guide #aim"));
  [survey, surveying] = [null, false];
}

function ready() {
  const mains = (hardware) => hardware.source === "pi" && hardwareField(hardware, "mains_hz");
  return [
    h("h1.title", t("page_box.ready")),
    h(
      "section.panel.guide",
      h("p.lead", t("page_box.ready.clear")),
      load("/api/play-area").data?.area === null && h("p.hint", t("page_box.ready.no_area")),
      app.phone.paired && once(load("/api/device/hardware"), mains),
      buttons(linkButton(t("page_box.ready.play"), "#now", "primary")),
      app.phone.paired &&
        load("/api/network").data && [
          note(t("page_box.card.why")),
          buttons(linkButton(t("page_box.card"), "#setup/card")),
        ],
    ),
  ];
}
