// Keeps the screen on. The Wake Lock API needs HTTPS, which a home network lacks, but browsers also keep
// the screen on while a video with a sound track plays. This one is ten seconds of black and silence.

const REWIND_SECONDS = 5;

const video = Object.assign(document.createElement("video"), {
  id: "awake",
  playsInline: true,
  preload: "none",
  src: "/static/awake.mp4",
});
video.setAttribute("aria-hidden", true);
// Safari lets the screen sleep under a video that has `loop` set.
video.addEventListener("timeupdate", () => video.currentTime > REWIND_SECONDS && (video.currentTime = 0));
document.body.append(video);

/** A browser starts such a video only during a tap, so this is called at each, and at each drawing. */
export function keepAwake(wanted) {
  if (!wanted) video.pause();
  else if (video.paused) video.play().catch(() => {}); // refused until the next tap
}
