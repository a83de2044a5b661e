// What dialogs share: closing once the referee has agreed, and closing when the game has moved on.

import { button, buttons, primary } from "./controls.js";
import { h } from "./dom.js";
import { change } from "./pairing.js";
import { app, changing, closeDialog, openDialog, toast } from "./store.js";
import { t } from "./words.js";

/** Closes the dialog if the request succeeds, and then says `news`. */
export async function finish(asked, news) {
  const dialog = app.dialog;
  if (dialog) dialog.answered = true;
  const answer = await asked;
  if (dialog) dialog.answered = false;
  if (!answer) return null;
  if (app.dialog === dialog) closeDialog();
  if (news) toast(news);
  return answer;
}

/** For `openDialog`: holds while this part of the state stays as it is now, and then says why it closes. */
export function unchanged(part) {
  const before = JSON.stringify(part(app.state));
  return () => {
    if (JSON.stringify(part(app.state)) === before) return true;
    if (!app.dialog.answered) toast(t("page_mend.moved_on"), "bad");
    return false;
  };
}

/**
 * Like `change`, but where the referee suspects a slip it gives null and shows the warning. The button
 * `label` then insists, and `onInsisted` gets the answer.
 */
export async function changeWithCare(
  method,
  url,
  body,
  label = t("page_mend.sure.yes"),
  onInsisted = () => toast(t("page_mend.corrected")),
) {
  let warning = null;
  const answer = await change(method, url, { ...body, confirmed: false }, (detail) => (warning = detail));
  if (!warning) return answer;
  const earlier = app.dialog;
  const goBack = changing(() => (app.dialog = earlier));
  const insist = async () => {
    const granted = await finish(change(method, url, { ...body, confirmed: true }));
    if (granted) onInsisted(granted);
  };
  openDialog(
    t("page_mend.sure.title"),
    () => [h("p.lead", warning), buttons(primary(t("page_mend.sure.no"), goBack), button(label, insist))],
    earlier?.holds,
  );
  return null;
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
