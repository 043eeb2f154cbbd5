/** The standing pieces, built of convex parts. Each points east, and is seen from the south and above. */

/** @import { Spot } from "stages/diplomacy/types" */
/** @typedef {{ faces: { corners: Spot[], normal: Spot }[], dark: number }} Part */

/**
 * The solid between two rings of as many corners. `dark` is how much darker it is than the power's colour.
 * @type {(one: Spot[], other: Spot[], dark?: number) => Part}
 */
function solid(one, other, dark = 0) {
  const all = [...one, ...other];
  const middle = [0, 1, 2].map((axis) => all.reduce((sum, corner) => sum + corner[axis], 0) / all.length);
  const walls = one.map((corner, i) => [corner, one[(i + 1) % one.length], other[(i + 1) % one.length], other[i]]);
  const faces = [one, other, ...walls].map((corners) => {
    const [u, v] = [corners[1], corners[2]].map((corner) => corner.map((part, axis) => part - corners[0][axis]));
    const cross = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    const outward = Math.sign(cross.reduce((sum, part, axis) => sum + part * (corners[0][axis] - middle[axis]), 0));
    const normal = cross.map((part) => (part * outward) / Math.hypot(...cross));
    return { corners: outward > 0 ? corners : corners.toReversed(), normal };
  });
  return { faces, dark };
}

/** @type {(sides: number, radius: number, place: (u: number, v: number) => Spot) => Spot[]} */
function circle(sides, radius, place) {
  const angles = Array.from({ length: sides }, (_, side) => (2 * Math.PI * (side + 0.5)) / sides);
  return angles.map((angle) => place(radius * Math.cos(angle), radius * Math.sin(angle)));
}

/** @type {(x: number, radius: number, foot: number, top: number, dark?: number, sides?: number) => Part} */
function column(x, radius, foot, top, dark = 0, sides = 8) {
  const ring = (/** @type {number} */ z) => circle(sides, radius, (u, v) => [x + u, v, z]);
  return solid(ring(foot), ring(top), dark);
}

/** @type {(near: number, far: number, radius: number, dark: number) => Part} */
function wheel(near, far, radius, dark) {
  const ring = (/** @type {number} */ y) => circle(12, radius, (u, v) => [1 + u, y, 10.5 + v]);
  return solid(ring(near), ring(far), dark);
}

/** @type {(from: number[], to: number[], dark?: number, sides?: number) => Part} Each end is x, z and a radius. */
function barrel(from, to, dark = 0, sides = 8) {
  const slope = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const ring = (/** @type {number[]} */ [x, z, radius]) =>
    circle(sides, radius, (u, v) => [x - v * Math.sin(slope), u, z + v * Math.cos(slope)]);
  return solid(ring(from), ring(to), dark);
}

/** @type {(length: number, beam: number, z: number) => Spot[]} */
function deck(length, beam, z) {
  const side = [
    [1, 0],
    [0.55, 0.8],
    [0.05, 1],
    [-0.6, 0.9],
    [-0.9, 0.4],
  ];
  const outline = [
    ...side,
    ...side
      .slice(1)
      .map(([x, y]) => [x, -y])
      .reverse(),
  ];
  return outline.map(([x, y]) => [x * length, y * beam, z]);
}

export const MODELS = {
  A: [
    column(0, 14, 0, 3, 0.1, 14),
    wheel(-7.5, -5, 7.5, 0.5),
    barrel([-12, 4.5, 2.2], [1, 11, 3.4], 0.45, 4),
    barrel([-8, 13, 4.6], [17, 22, 2.9]),
    barrel([16.5, 21.8, 3.6], [18.6, 22.6, 3.6], 0.2),
    wheel(5, 7.5, 7.5, 0.5),
    wheel(7.5, 8.6, 2.6, 0),
  ],
  F: [
    solid(deck(18, 5, 0), deck(23, 7.5, 6.5)),
    column(12, 3.1, 6.5, 10, 0.2),
    barrel([14, 9, 0.9], [21, 11, 0.8], 0.5, 4),
    solid(deck(9.5, 4.4, 6.5), deck(9, 4, 11)),
    column(6, 0.7, 11, 26, 0.5, 4),
    column(1.2, 2.4, 11, 20, 0.45),
    column(-4.6, 2.4, 11, 20, 0.45),
    column(-13, 3.1, 6.5, 10, 0.2),
  ],
};
