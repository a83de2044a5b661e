// The referee's verdicts, questions and scores, spoken by this browser. It is off until someone turns it on.
// Only voices on the device are used: any other would send the players' names to the internet.

import { button, buttons, note } from "./controls.js";
import { changing, redraw } from "./store.js";
import { catalog, t } from "./words.js";

const WANTED = "rummyref-speech";
const OLDER_CODES = { iw: "he" };

const synthesis = globalThis.speechSynthesis;
const isOn = () => localStorage.getItem(WANTED) !== null;

function localVoice() {
  const spoken = ({ lang }) => {
    const [code] = lang.toLowerCase().split(/[-_]/);
    return OLDER_CODES[code] ?? code;
  };
  const voices = (synthesis?.getVoices() ?? []).filter(
    (one) => one.localService && spoken(one) === catalog.language,
  );
  return (
    voices.find((one) => one.default) ?? voices.find((one) => one.lang === navigator.language) ?? voices[0]
  );
}

/** As on the loudspeaker, new words cut the last ones short. */
function say(words) {
  const voice = localVoice();
  if (!isOn() || !voice) return;
  synthesis.cancel();
  synthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang }));
}

export const speak = ({ speech }) => speech && say(speech);

export function speechSwitch() {
  const flip = changing(() => {
    if (isOn()) localStorage.removeItem(WANTED);
    else localStorage.setItem(WANTED, "on");
    synthesis?.cancel();
    say(t("page_screen.speech.on"));
  });
  const mute = !localVoice();
  return [
    buttons(button(t("page_screen.speech"), flip, { "aria-pressed": isOn(), disabled: mute && !isOn() })),
    mute && note(t("page_screen.speech.no_voice")),
  ];
}

synthesis?.addEventListener?.("voiceschanged", redraw);
// A browser lets a page speak only once it has spoken in answer to a tap.
addEventListener("click", () => say(""), { once: true, capture: true });
