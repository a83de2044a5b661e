// Taking a backup of the referee, and bringing one back.

import { button, buttons, fileButton, note, panel } from "../core/controls.js";
import { askFirst } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, offerPairing } from "../core/pairing.js";
import { app, toast } from "../core/store.js";
import { t } from "../core/words.js";

export function backupPanel() {
  const [save, restore] = [t("page_results.backup.save"), t("page_results.restore")];
  return panel(
    t("page_results.backup"),
    {},
    note(t("page_results.backup.note")),
    app.phone.paired
      ? buttons(h("a.button", { href: "/api/backup", download: "" }, save), fileButton(restore, ask, {}))
      : buttons(button(save, offerPairing), button(restore, offerPairing)),
  );
}

function ask(file) {
  const send = async () => {
    const done = await change("POST", "/api/restore", file);
    if (done) toast(t("page_results.restore.done", { summary: done.summary }));
    return done;
  };
  const consequence = t("page_results.restore.note", { file: file.name });
  askFirst(t("page_results.restore"), consequence, t("page_results.restore.yes"), send);
}
