// Draws a code for a camera: a QR code or a pairing tag, given as rows of dark and light.

import { h } from "./dom.js";

const QR_MARGIN = 4; // cells, as the standard asks

export function code(kind, rows, label, margin) {
  const side = rows.length + 2 * margin;
  const cells = rows.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return h(
    `svg.${kind}`,
    { viewBox: [-margin, -margin, side, side].join(" "), role: "img", "aria-label": label },
    h("path", { d: cells.join("") }),
  );
}

export const qrCode = (rows, label) => code("qr", rows, label, QR_MARGIN);
