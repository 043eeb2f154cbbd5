/** Frames as docs/civ.md gives them. What a viewpoint, an older record or an imported game lacks is optional. */

export type Point = number[];

export interface Tile {
  terrain: string;
  hills?: true;
  river?: true;
  road?: true;
  pillaged?: true;
  fallout?: true;
  feature?: string;
  resource?: string;
  improvement?: string;
  district?: string;
  wonder?: string;
  landmark?: "village" | "camp";
  owner?: number;
}

export type CityRow = [
  place: number,
  name: string,
  population: number | null,
  health: number | null,
  walls: number | null,
  capital: boolean | null,
  producing: string | null,
  loyalty?: number | null,
  religion?: string | null,
];

export type Units = Record<string, number[]>;

export interface Civ {
  player: number;
  playing?: boolean;
  wars?: number[];
  city_list?: CityRow[];
  units?: Units;
  explored?: number[];
  in_sight?: number[];
  progress?: Record<string, number>;
  threats?: string[];
  seen_by?: string[];
  [figure: string]: any;
}

export interface Board {
  width?: number;
  height?: number;
  era?: string;
  races?: { enabled?: string[]; space_projects?: number; light_years?: number; diplomatic_points?: number };
  tiles?: [Tile, number[]][];
  civs?: Record<string, Civ>;
  minors?: { player: number; id: string; kind: string | null; suzerain?: number | null; city_list: CityRow[] }[];
  barbarians?: Units;
}

/** A civilization, a city-state, the free cities or the barbarians. */
export interface People {
  name: string;
  colour: string;
  major: boolean;
  /** Its name in events. */
  role: string;
}

export interface City {
  place: number;
  name: string;
  owner: People;
  row: CityRow;
}

export interface Unit {
  place: number;
  kind: string;
  health: number;
  owner: People;
}

/** One frame, unpacked. */
export interface World {
  /** Which frame it is. */
  index: number;
  turn: number;
  board: Board;
  /** By place, with none where the viewpoint has not explored. */
  tiles: (Tile | undefined)[];
  cities: City[];
  units: Unit[];
  people(player: number): People;
}

/** What one seat has explored, and what it has in sight, by place. */
export interface Sight {
  explored: Uint8Array;
  inSight: Uint8Array;
}

/** How a tile came up: the count of each kind of attention, and the last turn. */
export interface Heed {
  counts: Record<string, number>;
  last: number;
}
