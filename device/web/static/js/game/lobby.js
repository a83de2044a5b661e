// Between games: who plays, under which names, and who goes first.

import { button, buttons, note, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { change } from "../core/pairing.js";
import { app, players } from "../core/store.js";
import { rulesName, t } from "../core/words.js";
import { meld } from "../drawing/tiles.js";
import { sitterButton } from "../people/seating.js";
import { matchPanel } from "../results/match.js";
import { sheetPanel } from "../results/scores.js";
import { guideInvitation } from "../setup/guide.js";
import { invitation } from "../setup/phones.js";
import { unconfirmedNote } from "./deal.js";
import { questions } from "./questions.js";

export function lobby(state) {
  const bringBack = () => change("POST", "/api/undo", { entries: state.game.entries });
  return [
    h(
      "section.banner.lobby",
      { "aria-label": t("page.tab.now") },
      h("span.fan", { "aria-hidden": true }, meld(["R7", "J", "B7"])),
      h(
        "div.banner-words",
        h("h1", t(state.dealing ? "page_end.dealing" : "page_people.lobby.title")),
        h("p.headline", { role: "status" }, state.headline),
      ),
      h("div.buttons", h("a.button", { href: "#setup" }, rulesName(state.next_rules))),
    ),
    state.dealing ? note(t("page_end.dealing.note")) : guideInvitation(),
    unconfirmedNote(state.rules),
    state.undo && buttons(button(t("page_end.bring_back"), bringBack)),
    state.ending && questions(state.ending, t("page_end.earlier")),
    h("ul.seats", { "aria-label": t("page_people.seats") }, state.seats.map(seatCard)),
    state.dealing && state.sheet && sheetPanel(state.sheet, state.game.players, true),
    matchPanel(state),
    invitation(),
  ];
}

function seatCard({ seat, name, joined }) {
  const others = players().filter((one) => one.seat !== seat);
  const toggle = () => change("PUT", `/api/seats/${seat}/joined`, { joined: !joined });
  const start = () => change("POST", "/api/start", { seat });
  return h(
    "li.seat",
    { class: [`seat-${seat}`, joined && "joined"] },
    sitterButton({ seat, name }),
    h(
      "div.buttons",
      joined &&
        (app.state.dealing ? button : primary)(t("page_people.seat.start"), start, {
          disabled: !others.length,
          "aria-label": t("page_people.seat.start_named", { name }),
        }),
      button(t(joined ? "page_people.seat.leave" : "page_people.seat.join"), toggle, {
        "aria-label": t(joined ? "page_people.seat.leave_named" : "page_people.seat.join_named", { name }),
      }),
    ),
  );
}
