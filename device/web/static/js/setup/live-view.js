// The camera's live picture. It is fetched for as long as the element `aim` is on the screen.

import { h } from "../core/dom.js";
import { checkStanding } from "../core/pairing.js";
import { redraw } from "../core/store.js";
import { inLanguage, t } from "../core/words.js";

const FRAME_MS = 300;
const RETRY_MS = 2000;

export const live = { frame: null, trouble: null, running: false };

/** The picture, once there is one. `onGone` is called when it has left the screen. */
export function livePicture(onGone) {
  live.onGone = onGone;
  if (!live.running) fetchFrames();
  return live.frame && h("img", { src: live.frame, alt: t("page_setup.camera.picture"), draggable: "false" });
}

/** The style that lays an element over this part of the picture. */
export function over(area) {
  const [left, top, right, bottom] = area.map((edge) => 100 * edge);
  return `left: ${left}%; top: ${top}%; width: ${right - left}%; height: ${bottom - top}%`;
}

export const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));

async function fetchFrames() {
  live.running = true;
  do {
    if (!document.hidden) await fetchFrame();
    await pause(live.trouble ? RETRY_MS : FRAME_MS);
  } while (document.getElementById("aim"));
  URL.revokeObjectURL(live.frame);
  Object.assign(live, { frame: null, trouble: null, running: false });
  live.onGone?.();
}

async function fetchFrame() {
  try {
    const answer = await fetch(inLanguage("/api/camera"));
    if (answer.status === 401) checkStanding();
    live.trouble = answer.ok ? null : (await answer.json()).detail;
    if (answer.ok) {
      const old = live.frame;
      live.frame = URL.createObjectURL(await answer.blob());
      setTimeout(() => URL.revokeObjectURL(old), RETRY_MS);
    }
  } catch {
    live.trouble = t("page.out_of_reach");
  }
  redraw();
}
