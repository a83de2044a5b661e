// The referee's sounds, played by a phone that asks for them.

const WANTED = "rummyref-sounds";
const LOUDNESS = 0.2;

let audio = null;
let playing = null;

export const soundsAreOn = () => localStorage.getItem(WANTED) !== null;

export function switchSounds(on) {
  if (on) localStorage.setItem(WANTED, "on");
  else localStorage.removeItem(WANTED);
  allowSounds();
}

/** A browser lets a page make sounds only after a tap, so this is called at each. */
export function allowSounds() {
  if (!soundsAreOn()) return;
  audio ??= new AudioContext();
  audio.resume();
}

/** As on the buzzer, a new signal cuts the last one short. */
export function playSignal({ steps }) {
  if (!soundsAreOn() || audio?.state !== "running") return;
  playing?.disconnect();
  playing = new GainNode(audio, { gain: LOUDNESS });
  playing.connect(audio.destination);
  let at = audio.currentTime;
  for (const { seconds, tone } of steps) {
    if (tone) {
      const beep = new OscillatorNode(audio, { type: "square", frequency: tone });
      beep.connect(playing);
      beep.start(at);
      beep.stop(at + seconds);
    }
    at += seconds;
  }
}
