// "This was wrong": one tap saves a report of a verdict on the phone. Its owner decides who gets it.

import { button } from "../core/controls.js";
import { whenPaired } from "../core/pairing.js";
import { toast } from "../core/store.js";
import { inLanguage, t } from "../core/words.js";

let lastFile = null;

/** For the latest verdict, or for that turn of the latest game, counting from 1. */
export const reportButton = (turn) =>
  button(
    t("page_report.button"),
    whenPaired(() => save(turn).catch(() => toast(t("page.out_of_reach"), "bad"))),
  );

async function save(turn) {
  const answer = await fetch(inLanguage(turn ? `/api/report?turn=${turn}` : "/api/report"));
  if (!answer.ok) return toast((await answer.json()).detail, "bad");
  URL.revokeObjectURL(lastFile);
  lastFile = URL.createObjectURL(await answer.blob());
  const [, download] = answer.headers.get("Content-Disposition").split('"');
  Object.assign(document.createElement("a"), { href: lastFile, download }).click();
  toast(t("page_report.made"));
}
