// What dialogs share: closing once the referee has agreed, and closing when the game has moved on.

import { button, buttons, primary } from "./controls.js";
import { h } from "./dom.js";
import { app, closeDialog, openDialog, toast } from "./store.js";
import { t } from "./words.js";

/** Closes the dialog if the request succeeds, and then says `news`. */
export async function finish(asked, news) {
  const dialog = app.dialog;
  const answer = await asked;
  if (!answer) return;
  if (app.dialog === dialog) closeDialog();
  if (news) toast(news);
}

/** For `openDialog`: holds for as long as this part of the state stays as it is now. */
export function unchanged(part) {
  const before = JSON.stringify(part(app.state));
  return () => JSON.stringify(part(app.state)) === before;
}

export const cancelButton = () => button(t("page.cancel"), closeDialog);

/** Says what `act` will do, and does it only if the button `label` is tapped. */
export function askFirst(title, consequence, label, act, holds) {
  const body = () => [
    h("p", consequence),
    buttons(
      primary(label, () => finish(act())),
      cancelButton(),
    ),
  ];
  openDialog(title, body, holds);
}
