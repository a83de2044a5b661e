// Everyone who has played, with what is their own.

import { button, once, panel } from "../core/controls.js";
import { h } from "../core/dom.js";
import { whenPaired } from "../core/pairing.js";
import { minutes, t } from "../core/words.js";
import { editPerson, loadPeople } from "./seating.js";

export function peopleScreen() {
  const line = (person) =>
    h(
      "li",
      h(
        "span",
        h("bdi.name", person.name),
        ownRules(person).map((words) => [" ", h("span.flag", words)]),
      ),
      button(
        t("page_people.edit"),
        whenPaired(() => editPerson(person)),
        { class: "slight", "aria-label": t("page_people.edit_named", person) },
      ),
    );
  const show = ({ people }) =>
    people.length ? h("ul.rows", people.map(line)) : h("p.empty", t("page_people.none"));
  return panel(t("page_people.people"), {}, once(loadPeople(), show));
}

function ownRules({ turn_seconds: seconds, opening_points: points, hints }) {
  return [
    seconds !== null && (seconds ? minutes(seconds) : t("page.no_limit")),
    points !== null && t("page_people.own_opening", { points }),
    hints && t("page_hint.allowed"),
  ].filter(Boolean);
}
