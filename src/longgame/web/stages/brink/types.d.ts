import type { Data, Happened, Replay } from "longgame/types";

export type Point = number[];

export interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}

/** A card in a hand, as the viewpoint knows it. */
export interface Card {
  /** Null while it lies face down. */
  face: string | null;
  /** The whole table has seen it. */
  open: boolean;
  /** Rivals whose satellites have seen it. */
  spies: string[];
}

export interface Nation {
  role: string;
  cities: number;
  influence: number;
  /** What it has put into the pot. */
  paid: number;
  doctrine: string | null;
  desperate: boolean;
  folded: boolean;
  hand: Card[];
  /** What it last did or won in this round, in a word or two. */
  deed: string;
}

/** A hotline message. `verdict` is that of its pledge, once there is one. */
export interface Cable {
  from: string;
  to: string;
  pledge: string | null;
  verdict: string | null;
}

export interface Volley {
  role: string;
  targets: string[];
}

export interface Table {
  defcon: number;
  stake: number;
  pot: number;
  crises: string[];
  nations: Record<string, Nation>;
  order: string[];
  /** Who is yet to act in this round, the next first. */
  toAct: string[];
  cables: Cable[];
  /** The declarer's first. */
  volleys: Volley[];
  /** The `struck` event's data, with each nation's cities from before it. */
  strike: { data: Data; cities: Record<string, number> } | null;
}

/** All that one picture shows: the table on its way from `before`, by way of `event`. */
export interface Picture {
  replay: Replay;
  table: Table;
  before: Table;
  event: Happened | null;
  progress: number;
  /** Those who are making up their minds. */
  deciding: string[];
  /** The move that the person at the page has begun to make. */
  draft: (Data & { role: string }) | null;
}

export interface Layout {
  /** The picture's size, in its own units. */
  w: number;
  h: number;
  compact: boolean;
  map: Box;
  ladder: Box;
  pot: Box;
  crises: Box;
  /** A compact picture has no room for it. */
  traffic: Box | null;
  consoles: Record<string, Box & { cards: Box[] }>;
}
