// The reader's language, and the page's words in it. They come from the referee's gettext catalogs.

const CHOSEN = "rummyref-language";
const RETRY_MS = 1000;

async function fetchCatalog() {
  const chosen = localStorage.getItem(CHOSEN);
  for (;;) {
    try {
      const answer = await fetch(`/api/words${chosen ? `?language=${encodeURIComponent(chosen)}` : ""}`);
      if (answer.ok) return await answer.json();
    } catch {
      // The referee is restarting, and without words there is nothing to show meanwhile.
    }
    await new Promise((wake) => setTimeout(wake, RETRY_MS));
  }
}

export const catalog = await fetchCatalog();

/** `null` goes back to the browser's language. */
export function chooseLanguage(language) {
  if (language) localStorage.setItem(CHOSEN, language);
  else localStorage.removeItem(CHOSEN);
  location.reload();
}

/** As its own speakers write it. */
export function languageName(language) {
  return capital(new Intl.DisplayNames([language], { type: "language" }).of(language));
}

/** The address with this phone's language, in which the referee then words its answer. */
export const inLanguage = (url) => `${url}${url.includes("?") ? "&" : "?"}language=${catalog.language}`;

function template(code, count) {
  const entry = catalog.words[code];
  if (entry === undefined) throw new Error(`no words for ${code}`);
  const amount = Math.abs(count);
  return Array.isArray(entry) ? entry[catalog.plurals[amount < 200 ? amount : 100 + (amount % 100)]] : entry;
}

/** The words of a code as children for `h`, so that an argument may be an element. */
export function rich(code, values = {}) {
  return template(code, values.count)
    .split(/\{(\w+)[^}]*\}/)
    .map((part, at) => (at % 2 ? values[part] : part));
}

/** The words of a code. The argument `count` chooses the plural form. */
export const t = (code, values) => rich(code, values).join("");

export const signed = (points) => (points > 0 ? `+${points}` : String(points));
const capital = (words) => words.charAt(0).toLocaleUpperCase(catalog.locale) + words.slice(1);
export const sentence = (words) => capital(words) + (/[.?!]$/.test(words) ? "" : ".");
export const editionName = (name) => t(`page.edition.${name}`);

export function listed(names) {
  if (names.length < 2) return names.join("");
  return t("phrase.both", { others: names.slice(0, -1).join(", "), last: names.at(-1) });
}

export function minutes(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** The browser's own variety of the language, such as en-GB, decides the order of a date. */
const dateLocale = navigator.languages.find((tag) => tag.startsWith(catalog.locale)) ?? catalog.locale;

export function dated(instant) {
  return new Date(instant).toLocaleString(dateLocale, { dateStyle: "medium", timeStyle: "short" });
}

const folded = (name) => name.trim().replace(/\s+/g, " ").normalize().toUpperCase().toLowerCase();

/** As the referee compares names: without case or spare spaces. */
export const sameName = (one, other) => folded(one) === folded(other);

export const dayOf = (instant) => new Date(instant).toLocaleDateString(dateLocale, { dateStyle: "medium" });
export const decimal = (number) =>
  number.toLocaleString(dateLocale, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** This phone's date, as a date field holds it. */
export function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function rulesName({ edition, house_rules }) {
  const changed = Object.keys(house_rules).length > 0;
  return t(changed ? "page_people.lobby.house_rules" : "page_people.lobby.rules", {
    edition: editionName(edition),
  });
}
