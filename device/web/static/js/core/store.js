// What the page knows, and the one way to have it drawn again.

export const app = {
  state: null, // the referee's view
  online: false,
  visit: 0, // counts connections, since anything may have changed between two
  phone: { paired: false, waiting: false, by_link: false },
  dialog: null,
  toast: null,
};

const TOAST_MS = 6000;
let render = () => {};
let due = false;
let toastTimer;

export function drawWith(renderer) {
  render = renderer;
}

export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    render();
  });
}

/** An event handler that changes something that the page shows. */
export const changing = (change) => (event) => {
  change(event);
  redraw();
};

/** `body` is called at each drawing. The dialog closes by itself once `holds` is no longer true. */
export function openDialog(title, body, holds = () => true) {
  Object.assign(app, { dialog: { title, body, holds }, toast: null });
  redraw();
}

export function closeDialog() {
  app.dialog = null;
  redraw();
}

export function toast(message, kind = "good") {
  app.toast = { message, kind };
  clearTimeout(toastTimer);
  toastTimer = setTimeout(
    changing(() => (app.toast = null)),
    TOAST_MS,
  );
  redraw();
}

export const inGame = () => !["lobby", "scores"].includes(app.state.phase);
export const inPlay = () => inGame() && app.state.phase !== "racks";
export const players = () => app.state.seats.filter((seat) => seat.joined);
export const stillPlaying = () => players().filter((seat) => !seat.left);

/** Of the game's own player: at the scores, people may have changed chairs for the next. */
export function nameOf(seat) {
  const { phase, game, seats } = app.state;
  const playing = phase !== "lobby" && game.players.find((player) => player.seat === seat);
  return (playing || seats[seat])?.name ?? "";
}
