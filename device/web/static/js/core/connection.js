// The connection to the referee: its stream of states, and requests.

import { app, redraw } from "./store.js";
import { inLanguage, t } from "./words.js";

const SILENCE_MS = 12000; // two missed ticks: Wi-Fi can drop without closing anything
const RETRY_MS = 1000;

const loaded = new Map();
let source, timer;
let heard = { now: 0, at: 0 };

/** The referee's clock, which stands still while the line is down. */
export function refereeNow() {
  return heard.now + (app.online ? (performance.now() - heard.at) / 1000 : 0);
}

export function follow(onState, onSignal) {
  const hangUp = () => {
    clearTimeout(timer);
    source?.close();
  };
  const lost = () => {
    hangUp();
    heard.now = refereeNow();
    app.online = false;
    timer = setTimeout(connect, RETRY_MS);
    redraw();
  };
  const alive = (event) => {
    const message = JSON.parse(event.data);
    heard = { now: message.now, at: performance.now() };
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
    return message;
  };
  const connect = () => {
    hangUp();
    // A browser allows six connections to a host, which forgotten tabs would use up.
    if (document.hidden && app.state) return;
    let first = true;
    timer = setTimeout(lost, SILENCE_MS);
    source = new EventSource(inLanguage("/api/events?signals=true"));
    source.onerror = lost;
    source.addEventListener("tick", alive);
    source.addEventListener("signal", (event) => onSignal(JSON.parse(event.data)));
    source.addEventListener("state", (event) => {
      Object.assign(app, { state: alive(event), online: true, visit: app.visit + first });
      first = false;
      onState();
      redraw();
    });
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}

/** `body` is a file, or goes as JSON. Never throws. On failure, the answer's `data.detail` is a sentence. */
export async function request(method, url, body) {
  const [type, content] = body instanceof Blob ? ["octet-stream", body] : ["json", JSON.stringify(body)];
  const sent = body && { headers: { "Content-Type": `application/${type}` }, body: content };
  try {
    const answer = await fetch(inLanguage(url), { method, ...sent });
    const data = await answer.json().catch(() => ({ detail: t("page.answered", { status: answer.status }) }));
    return { ok: answer.ok, status: answer.status, data };
  } catch {
    return { ok: false, status: 0, data: { detail: t("page.out_of_reach") } };
  }
}

/** `{ data, error }` of a document. It is loaded again when `version` or the referee's `revision` changes. */
export function load(url, version = "") {
  if (!loaded.has(url)) loaded.set(url, {});
  const entry = loaded.get(url);
  const wanted = `${app.visit} ${app.state.revision} ${version}`;
  if (entry.version !== wanted) {
    entry.version = wanted;
    request("GET", url).then(({ ok, data }) => {
      if (entry.version !== wanted) return;
      Object.assign(entry, ok ? { data, error: null } : { error: data.detail });
      redraw();
    });
  }
  return entry;
}
