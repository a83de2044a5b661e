// Geometry of places: tiles' rectangles, in pixels of the camera's frame.

function corners({ x, y, width, height, angle }, margin = 0) {
  const across = width / 2 + margin * width;
  const down = height / 2 + margin * width;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const signs = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ];
  return signs.map(([a, b]) => [
    x + a * across * cos - b * down * sin,
    y + a * across * sin + b * down * cos,
  ]);
}

/** The convex outline round some places, as SVG points. */
export function outline(places, margin) {
  const points = places.flatMap((place) => corners(place, margin)).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const turnsLeft = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
  const side = (along) => {
    const kept = [];
    for (const point of along) {
      while (kept.length > 1 && !turnsLeft(kept.at(-2), kept.at(-1), point)) kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  return [...side(points), ...side(points.reverse())].join(" ");
}

export function bounds(places, margin = 0) {
  const points = places.flatMap((place) => corners(place, margin));
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** The box, grown about its centre to at least this size. */
export function atLeast(box, least, leastHeight) {
  const [width, height] = [Math.max(box.width, least), Math.max(box.height, leastHeight)];
  return { x: box.x - (width - box.width) / 2, y: box.y - (height - box.height) / 2, width, height };
}

/** The box, grown about its centre to this width over height. */
export const shaped = (box, ratio) => atLeast(box, box.height * ratio, box.width / ratio);

/** The box, slid and if need be cut so as to lie inside a picture. */
export function within(box, picture) {
  const [width, height] = [Math.min(box.width, picture.width), Math.min(box.height, picture.height)];
  const clamp = (value, most) => Math.min(Math.max(value, 0), most);
  return { x: clamp(box.x, picture.width - width), y: clamp(box.y, picture.height - height), width, height };
}

export const viewBox = ({ x, y, width, height }) => [x, y, width, height].join(" ");

export function usualWidth(places) {
  return places.map((place) => place.width).sort((a, b) => a - b)[places.length >> 1];
}

/** A tile's angle, or half a turn more: on a screen no numeral need be upside down. */
export const readable = (angle) => angle - Math.PI * Math.round(angle / Math.PI);

/** Where `place` lies if it is carried along as `from` goes to `to`. */
export function carried(place, from, to) {
  const turn = readable(to.angle - from.angle);
  const [dx, dy] = [place.x - from.x, place.y - from.y];
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  return {
    ...place,
    x: to.x + dx * cos - dy * sin,
    y: to.y + dx * sin + dy * cos,
    angle: place.angle + turn,
  };
}

/** A move of places that closes up the empty bands between these, so that they can be drawn larger. */
export function closedUp(places) {
  const widest = 1.2 * usualWidth(places);
  const boxes = places.map((place) => bounds([place]));
  const along = (axis, size) => {
    const cuts = [];
    let reached = null;
    for (const box of [...boxes].sort((a, b) => a[axis] - b[axis])) {
      const band = box[axis] - (reached ?? box[axis]);
      if (band > widest) cuts.push([box[axis], band - widest]);
      reached = Math.max(reached ?? -Infinity, box[axis] + box[size]);
    }
    return (value) => cuts.reduce((moved, [from, cut]) => (value >= from ? moved - cut : moved), value);
  };
  const [x, y] = [along("x", "width"), along("y", "height")];
  return (place) => ({ ...place, x: x(place.x), y: y(place.y) });
}

export const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

export const placesOf = (tiles) => tiles.flat().map((placed) => placed.place);
