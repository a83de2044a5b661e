// Who sits where: picked from those who have played, or someone new.

import { load } from "../core/connection.js";
import { button, buttons, field, form, note, once, submit } from "../core/controls.js";
import { askFirst, finish } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, whenPaired } from "../core/pairing.js";
import { app, inGame, openDialog } from "../core/store.js";
import { sameName, t } from "../core/words.js";

const LONGEST_NAME = 24;

/** A seat's new name may be a new person, so the names are part of the version. */
export const loadPeople = () => load("/api/people", app.state.seats.map((seat) => seat.name).join());

export const nameInput = (props) =>
  h("input", {
    name: "name",
    required: true,
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    dir: "auto",
    ...props,
  });

export function sitterButton({ seat, name }) {
  return h(
    "button.sitter",
    { type: "button", onclick: whenPaired(() => chooseSitter(seat)) },
    h("span.note", t("page_people.seat", { number: seat + 1 })),
    " ",
    h("bdi.name", name),
  );
}

function chooseSitter(seat) {
  const sit = (id) => finish(change("PUT", `/api/seats/${seat}/person`, { id }));
  const show = ({ people }) => {
    const { person } = app.state.seats[seat];
    const add = async (sent) => {
      const name = sent.elements.name.value;
      const sitter =
        people.find((one) => sameName(one.name, name)) ?? (await change("POST", "/api/people", { name }));
      if (sitter) sit(sitter.id);
    };
    const choice = ({ id, name }) => button(name, () => sit(id), { "aria-pressed": id === person?.id });
    return [
      inGame() && h("p.hint", t("page_people.sit.in_game")),
      people.length > 0 && h("div.choices", people.map(choice)),
      form(add, field(t("page_people.sit.new"), nameInput()), buttons(submit(t("page_people.sit.add")))),
      person &&
        h(
          "div.buttons.apart",
          button(t("page_people.sit.respell", { name: person.name }), () => editPerson(person)),
          button(t("page_people.sit.nobody"), () => sit(null)),
        ),
    ];
  };
  openDialog(t("page_people.sit.title", { number: seat + 1 }), () => once(loadPeople(), show));
}

export function editPerson(person) {
  const url = `/api/people/${person.id}`;
  const save = ({ elements }) => {
    const typed = {
      name: elements.name.value,
      turn_seconds: optional(elements.turn_seconds),
      opening_points: optional(elements.opening_points),
      hints: elements.hints.checked,
    };
    const changed = Object.entries(typed).filter(([key, value]) => value !== person[key]);
    finish(change("PATCH", url, Object.fromEntries(changed)), t("page.saved"));
  };
  const own = (key, max) =>
    h("input", {
      name: key,
      type: "number",
      min: 0,
      max,
      value: person[key],
      placeholder: t("page_setup.blank.same"),
    });
  const body = () => [
    form(
      save,
      field(t("page_people.spelling"), nameInput({ value: person.name })),
      note(t("page_people.spelling.note")),
      field(
        [t("page_setup.setting.turn_seconds"), h("small.note", t("page_setup.zero_no_limit"))],
        own("turn_seconds", 3600),
      ),
      field(t("page_setup.setting.opening_points"), own("opening_points", 200)),
      field(t("page_hint.allow"), h("input", { name: "hints", type: "checkbox", checked: person.hints })),
      buttons(submit(t("page.save"))),
    ),
    h(
      "div.buttons.apart",
      button(t("page_people.merge"), () => merge(person)),
      button(t("page.delete"), () =>
        askFirst(t("page.delete_title", person), t("page_people.delete.note"), t("page.delete"), () =>
          change("DELETE", url),
        ),
      ),
    ),
  ];
  openDialog(person.name, body);
}

const optional = ({ value }) => (value === "" ? null : Number(value));

function merge(person) {
  const into = ({ id, name }) =>
    askFirst(
      t("page_people.merge.title", { name: person.name, other: name }),
      t("page_people.merge.note", { other: name }),
      t("page_people.merge.yes"),
      () => change("POST", `/api/people/${person.id}/merge`, { into: id }),
    );
  const show = ({ people }) =>
    h(
      "div.choices",
      people.filter(({ id }) => id !== person.id).map((other) => button(other.name, () => into(other))),
    );
  openDialog(t("page_people.merge.who", person), () => once(loadPeople(), show));
}
