// Keeps the screen on, and leaves the phone's music alone.
//
// Browsers offer the Wake Lock only over HTTPS or on localhost. On a home network a muted video stands in.
// Safari and Firefox count one that shows a live stream, and Chrome one that fills the screen.

let lock = null; // a promise, while one is held or asked for
let video = null;

/** Call at each tap and each drawing: a browser may refuse before a tap, and lets go of a hidden page. */
export const keepAwake = navigator.wakeLock ? byLock : byVideo;

function byLock(wanted) {
  if (!wanted) {
    lock?.then((held) => held?.release());
    lock = null;
  } else if (!lock) {
    const forget = () => void (lock === asked && (lock = null));
    const asked = navigator.wakeLock
      .request("screen")
      .then((held) => Object.assign(held, { onrelease: forget }), forget);
    lock = asked;
  }
}

function byVideo(wanted) {
  if (!wanted) return video?.pause();
  video ??= blankVideo();
  if (video.paused) video.play().catch(() => {}); // refused until the next tap
}

function blankVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const paint = () => canvas.getContext("2d").fillRect(0, 0, 16, 16);
  paint();
  setInterval(paint, 1000); // a stream has a frame only when its canvas is drawn on
  const blank = Object.assign(document.createElement("video"), {
    id: "awake",
    muted: true,
    playsInline: true,
    srcObject: canvas.captureStream(),
  });
  blank.setAttribute("aria-hidden", true);
  document.body.append(blank);
  return blank;
}
