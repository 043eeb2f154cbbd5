/** The shapes that the modules of Diplomacy's stage share. */

/** A point of the map: x to the east, y to the south, and a height above the board. */
export type Spot = number[];

// The map, as `python -m maps` draws it. A ring or a line is x, y, x, y...

export interface Province {
  name: string;
  sea: boolean;
  /** The power whose colour it wears at the start. */
  home: string | null;
  unit: Spot;
  center: Spot | null;
  label: Spot;
  /** The width that is free for its name. */
  room: number;
  rings: number[][];
}

export interface Drawing {
  width: number;
  height: number;
  provinces: Record<string, Province>;
  coasts: Record<string, Spot>;
  seaways: Record<string, string[]>;
  impassable: number[][];
  lakes: number[][];
  land: number[][];
  shoals: number[][][];
  seaBorders: number[][];
  canals: number[][];
  graticule: number[][];
}

// The game

export interface Unit {
  power: string;
  /** "A" or "F". */
  kind: string;
  location: string;
  dislodged: boolean;
}

export interface Order {
  text: string;
  verb: "hold" | "move" | "support" | "convoy" | "retreat" | "disband" | "build";
  kind: string;
  from: string;
  /** Where the unit stands that is supported or convoyed. */
  aided?: string;
  to?: string;
  via: boolean;
}

export interface Deed extends Order {
  power: string;
  /** The engine's word, such as "bounced". An order that is only planned has "succeeded". */
  outcome: string;
  given?: boolean;
  dislodged_by?: string;
  disbanded?: boolean;
}

export interface Pledge {
  sender: string;
  to: string;
  kind: "order" | "stay_out";
  subject: string;
}

export interface Tally {
  kept: number;
  broken: number;
}

/** All that a viewpoint knows once an entry has happened. */
export interface Situation {
  phase: string;
  round: number;
  units: Unit[];
  /** Who owns each centre, and who last stood in each other province. */
  owners: Record<string, string>;
  /** This phase's orders, as far as they are revealed, and those of the last movement before it. */
  deeds: Deed[];
  earlierDeeds: Deed[];
  /** Whether the pieces have carried out `deeds`. */
  resolved: boolean;
  /** The orders that the viewpoint's own seat has handed in. */
  sealed: string[];
  /** The centres of each power at the start and after each year. */
  years: { year: number; counts: Record<string, number> }[];
  /** By "austria italy": how the first regards the second, and the second's promises to the first. */
  stances: Record<string, string>;
  word: Record<string, Tally>;
}

// What is painted

export interface Piece {
  power: string;
  kind: string;
  at: Spot;
  size: number;
  alpha: number;
  /** How far it has been knocked over, from 0 to 1. */
  fallen: number;
}

export interface Arrow {
  style: "move" | "retreat" | "support" | "convoy" | "post";
  path: Spot[];
  colour: string;
  /** How much of it is drawn, from 0 to 1. */
  grown: number;
  alpha: number;
  failed: boolean;
}

export interface Mark {
  shape: "ring" | "guard" | "waves" | "cross" | "burst" | "envelope";
  at: Spot;
  colour: string;
  radius: number;
  alpha: number;
}

export interface Wash {
  province: string;
  colour: string;
  alpha: number;
}

export interface Tag {
  text: string;
  at: Spot;
  colour: string;
  alpha: number;
}

/** Everything that stands on the map in one scene. */
export interface Tableau {
  pieces: Piece[];
  arrows: Arrow[];
  marks: Mark[];
  washes: Wash[];
  tags: Tag[];
}

/** Where the camera looks. At `zoom` 1 the flat map just fits. The angles are in radians. */
export interface Shot {
  x: number;
  y: number;
  zoom: number;
  tilt: number;
  turn: number;
}
