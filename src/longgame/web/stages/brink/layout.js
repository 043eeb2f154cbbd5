/** Where each instrument goes. The picture has units of its own, which grow with the screen. */

import { HAND } from "stages/brink/table.js";

/** @import { Box, Layout } from "stages/brink/types" */

const WIDE = { w: 1280, h: 680 };
const COMPACT = { w: 440, h: 560 };
const GAP = 10;

/** Equal boxes side by side. @type {(box: Box, count: number, gap: number) => Box[]} */
export function columns({ x, y, w, h }, count, gap) {
  const each = (w - gap * (count - 1)) / count;
  return Array.from({ length: count }, (_, index) => ({ x: x + index * (each + gap), y, w: each, h }));
}

/** @type {(box: Box, count: number, gap: number) => Box[]} */
export function rows(box, count, gap) {
  const turned = (/** @type {Box} */ { x, y, w, h }) => ({ x: y, y: x, w: h, h: w });
  return columns(turned(box), count, gap).map(turned);
}

/** @type {(width: number, height: number, roles: string[]) => Layout} */
export function layOut(width, height, roles) {
  const compact = width < 1.15 * height;
  const least = compact ? COMPACT : WIDE;
  const scale = Math.min(width / least.w, height / least.h);
  return (compact ? stacked : spread)(width / scale, height / scale, roles);
}

/** @type {(w: number, h: number, roles: string[]) => Layout} */
function spread(w, h, roles) {
  const [edge, left, right, low] = [24, 132, 226, 186];
  const upper = h - 2 * edge - low - GAP;
  const row = Math.min(w - 2 * edge, roles.length * 320);
  const consoles = columns({ x: (w - row) / 2, y: h - edge - low, w: row, h: low }, roles.length, GAP).map((box) => ({
    ...box,
    cards: columns({ x: box.x + 10, y: box.y + 92, w: box.w - 20, h: 60 }, HAND, 5),
  }));
  return {
    ...{ w, h, compact: false },
    ladder: { x: edge, y: edge, w: left, h: upper - 112 },
    pot: { x: edge, y: edge + upper - 102, w: left, h: 102 },
    map: { x: edge + left + GAP, y: edge, w: w - 2 * (edge + GAP) - left - right, h: upper },
    crises: { x: w - edge - right, y: edge, w: right, h: 200 },
    traffic: { x: w - edge - right, y: edge + 214, w: right, h: upper - 214 },
    consoles: Object.fromEntries(roles.map((role, index) => [role, consoles[index]])),
  };
}

/** @type {(w: number, h: number, roles: string[]) => Layout} */
function stacked(w, h, roles) {
  const [edge, inner, low] = [12, w - 24, roles.length * 51];
  const consoles = rows({ x: edge, y: h - edge - low, w: inner, h: low }, roles.length, 4).map((box) => ({
    ...box,
    cards: columns({ x: box.x + box.w - 156, y: box.y + 5, w: 151, h: box.h - 10 }, HAND, 3),
  }));
  return {
    ...{ w, h, compact: true },
    ladder: { x: edge, y: edge, w: inner - 132, h: 32 },
    pot: { x: w - edge - 124, y: edge, w: 124, h: 32 },
    map: { x: edge, y: edge + 38, w: inner, h: h - 2 * edge - low - 74 },
    crises: { x: edge, y: h - edge - low - 30, w: inner, h: 24 },
    traffic: null,
    consoles: Object.fromEntries(roles.map((role, index) => [role, consoles[index]])),
  };
}
