/** Where things are in the world, in degrees east and north, and how that is laid on the screen. */

/** @import { Box, Point } from "stages/brink/types" */

/**
 * @typedef {object} Homeland
 * @property {string} code
 * @property {string} colour
 * @property {Point} base where its missiles rise and its messages start
 * @property {Point} patrol where its submarines lie
 * @property {Point} label
 * @property {number[]} bounds a ring of longitudes and latitudes that holds its land
 * @property {[name: string, east: number, north: number][]} cities those at the end fall first
 */

// prettier-ignore
/** @type {Record<string, Homeland>} */
export const HOMELANDS = {
  north_america: {
    code: "N.AM", colour: "#58c4ff", base: [-102, 46], patrol: [-48, 33], label: [-144, 27],
    bounds: [-170, 85, -8, 85, -18, 70, -32, 64, -55, 14, -77, 14, -78, 5, -170, 5],
    cities: [
      ["Washington", -77, 38], ["Anchorage", -150, 62], ["Havana", -82, 23], ["Winnipeg", -97, 52],
      ["Montreal", -73, 46], ["Vancouver", -122, 50], ["Denver", -106, 39], ["Mexico City", -99, 19],
      ["Houston", -95, 30], ["Atlanta", -85, 33], ["Los Angeles", -118, 35], ["Chicago", -88, 42],
    ],
  },
  south_america: {
    code: "S.AM", colour: "#6dff9c", base: [-58, -12], patrol: [-22, -28], label: [-106, -20],
    bounds: [-78, 5, -77, 14, -55, 14, -28, 0, -28, -60, -95, -60, -95, 5],
    cities: [
      ["Brasília", -48, -15], ["Punta Arenas", -71, -52], ["Quito", -78, -1], ["Asunción", -57, -25],
      ["Recife", -36, -8], ["Manaus", -60, -3], ["Caracas", -66, 9], ["Santiago", -70, -33],
      ["Bogotá", -74, 5], ["Lima", -76, -12], ["Buenos Aires", -59, -35], ["São Paulo", -47, -23],
    ],
  },
  europe: {
    code: "EUR", colour: "#c9a2ff", base: [19, 50], patrol: [-22, 53], label: [-34, 43],
    bounds: [-8, 85, 68, 85, 66, 68, 59, 62, 59, 52, 49, 46, 48, 42, 29, 42, 26, 39, 26, 34.5, 13, 35.5, 11, 38, -2, 36.3, -10, 35.8, -32, 64, -18, 70],
    cities: [
      ["Paris", 2, 48], ["Reykjavík", -21, 64], ["Helsinki", 26, 62], ["Athens", 23, 39],
      ["Kyiv", 31, 50], ["Stockholm", 16, 60], ["Bucharest", 26, 45], ["Madrid", -4, 40],
      ["Moscow", 38, 56], ["Rome", 13, 42], ["London", -1, 53], ["Berlin", 13, 53],
    ],
  },
  africa: {
    code: "AFR", colour: "#ffd95e", base: [20, 10], patrol: [62, -14], label: [-11, -19],
    bounds: [-10, 35.8, -2, 36.3, 11, 38, 13, 35.5, 26, 34.5, 32.4, 32, 32.6, 29, 43.3, 12.5, 54, 13, 60, -40, -20, -40, -24, 20],
    cities: [
      ["Addis Ababa", 39, 9], ["Antananarivo", 47, -19], ["Cape Town", 19, -33], ["Khartoum", 32, 16],
      ["Dakar", -16, 15], ["Casablanca", -7, 33], ["Algiers", 4, 35], ["Nairobi", 37, -2],
      ["Johannesburg", 28, -26], ["Kinshasa", 16, -5], ["Cairo", 30, 29], ["Lagos", 4, 7],
    ],
  },
  asia: {
    code: "ASIA", colour: "#ff8fb8", base: [96, 44], patrol: [160, 30], label: [152, 17],
    bounds: [68, 85, 192, 85, 192, 40, 135, 5, 129, -11, 60, -11, 54, 13, 43.3, 12.5, 32.6, 29, 32.4, 32, 26, 34.5, 26, 39, 29, 42, 48, 42, 49, 46, 59, 52, 59, 62, 66, 68],
    cities: [
      ["Singapore", 103, 2], ["Novosibirsk", 83, 55], ["Tashkent", 69, 41], ["Riyadh", 47, 24],
      ["Jakarta", 108, -7], ["Tehran", 52, 35], ["Bangkok", 101, 15], ["Mumbai", 74, 18],
      ["Shanghai", 120, 30], ["Delhi", 78, 29], ["Tokyo", 139, 36], ["Beijing", 116, 40],
    ],
  },
};

const [WEST, EAST, SOUTH, NORTH] = [-169, 182, -57, 79];

/** Miller's cylinder. @param {number} north */
const rise = (north) => 71.6 * Math.log(Math.tan(Math.PI / 4 + (north * Math.PI) / 450));

/** How far the map may be stretched either way to fill its box. */
const GIVE = 1.22;

/**
 * @param {Box} box
 * @returns {(degrees: Point) => Point}
 */
export function projection({ x, y, w, h }) {
  const [fitsAcross, fitsDown] = [w / (EAST - WEST), h / (rise(NORTH) - rise(SOUTH))];
  const [across, down] = [Math.min(fitsAcross, GIVE * fitsDown), Math.min(fitsDown, GIVE * fitsAcross)];
  const middle = [(WEST + EAST) / 2, (rise(NORTH) + rise(SOUTH)) / 2];
  return ([east, north]) => [x + w / 2 + (east - middle[0]) * across, y + h / 2 - (rise(north) - middle[1]) * down];
}

/** @param {number[]} flat */
export const inPairs = (flat) =>
  Array.from({ length: flat.length / 2 }, (_, index) => flat.slice(2 * index, 2 * index + 2));
