/** The contract between the match page and a game's stage. docs/stages.md explains it. */

/** JSON whose shape is the game's own. A stage casts it to types of its own. */
export type Data = Record<string, any>;

// The entries of the record that a viewpoint knows, less their long texts. `id` names one in a link.

export interface Happened {
  kind: "happened";
  id: number;
  event: string;
  /** From a seat's viewpoint, a private event names that seat alone. */
  audience: "all" | string[];
  text: string;
  data: Data;
}

/** The board as a turn starts, through the viewpoint's lens. It follows the events that opened the turn. */
export interface Frame {
  kind: "frame";
  id: number;
  turn: number;
  name: string;
  board: Data;
  /** For the public events that led here. A player's page has none. */
  headline?: string;
}

export interface Called {
  kind: "called";
  id: number;
  role: string;
  tool: string;
  arguments: unknown;
  /** The game refused the call whole. */
  refused?: true;
  closes?: true;
  fault?: string;
  fallback?: true;
  /** What the stage's own `notes` made of the call. */
  notes?: Data;
}

export interface Answered {
  kind: "answered";
  id: number;
  role: string;
  model: string;
  /** In USD, or null where the price is unknown. */
  cost: number | null;
  tokens: { input?: number; cached?: number; output?: number; reasoning?: number };
  seconds: number;
}

/** Anything else between a seat and the harness or its warden. */
export interface Exchanged {
  kind:
    | "prompt"
    | "briefed"
    | "rejected"
    | "failed"
    | "launched"
    | "exited"
    | "verdict"
    | "committed"
    | "proved"
    | "disposed";
  id: number;
  role: string;
  /** The rest of a sentence that begins with the seat's name. */
  predicate: string;
}

export interface Standing {
  role: string;
  rank: number;
  score: number;
  details?: Record<string, number>;
}

export interface Milestone {
  kind: "start" | "fork" | "pause" | "resume" | "end";
  id: number;
  reason: string;
  standings: Standing[];
}

export type Entry = Happened | Frame | Called | Answered | Exchanged | Milestone;

/** An entry's long texts by their titles, such as a call's result or a model's thinking. */
export type Texts = Record<string, string>;

export interface Seat {
  role: string;
  /** Such as "North America". */
  name: string;
  /** The model or bot. Empty while it is a secret. */
  player: string;
  colour: string;
}

/** `core.measures.Finding`. `at` has ids, such as those of a promise and of the deed that broke it. */
export interface Moment {
  kind: string;
  role: string;
  turn: number;
  text: string;
  at: number[];
  tone: "good" | "bad" | "neutral";
  others: string[];
  weight: number;
  model_labelled: boolean;
}

/** A match as one viewpoint knows it. While it is live, its lists grow at the end. `at` is an index into `entries`. */
export interface Replay {
  readonly game: string;
  readonly settings: Data;
  /** "all", "public" or a role. */
  readonly viewpoint: string;
  readonly seats: Seat[];
  readonly entries: Entry[];
  /** Where the frames are in `entries`. */
  readonly frames: number[];
  /** In order. They come a little after the first draw, and only for the viewpoint "all". */
  readonly moments: Moment[];
  /** Any role gives a seat, so `barbarians` has a name and a grey. */
  seat(role: string): Seat;
  /** The index into `frames` of the latest frame at or before `at`, or 0 before the first. */
  turnAt(at: number): number;
  frameAt(at: number): Frame;
  texts(at: number): Promise<Texts>;
}

/** A JSON schema as `core/schema.py` flattens it. */
export interface Schema {
  type?: string;
  description?: string;
  enum?: (string | number)[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  maxItems?: number;
}

export interface Tool {
  name: string;
  description: string;
  parameters: Schema;
  read_only: boolean;
  closing: boolean;
}

/** `core.game.Brief`: `tool` closes the decision, and the rest lists the legal values of parameters. */
export interface Brief {
  text: string;
  tool: string;
  choices: Record<string, (string | number)[]>;
  lengths: Record<string, number>;
  slots: Record<string, (string | number)[][]>;
}

export interface Outcome {
  text: string;
  refused: boolean;
  closes: boolean;
}

/** What the person at this page must decide now. The page shows a form for it, which a stage's clicks can fill. */
export interface Decision {
  readonly role: string;
  readonly brief: Brief;
  /** The names of the tools that have a form. */
  readonly tools: string[];
  /** The arguments that the closing tool's form holds now. */
  draft(): Data;
  /** Replaces these arguments in the form and keeps the others. With `tool`, opens and fills that tool's form. */
  fill(values: Data, tool?: string): void;
  /** Fills in `values`, if any, and sends the closing tool's form. */
  send(values?: Data): Promise<Outcome>;
  /** Any other call. The page shows its outcome. */
  call(tool: string, values: Data): Promise<Outcome>;
}

export interface Scene {
  /** Every entry before this one has happened. */
  at: number;
  /** How far entry `at` has played, from 0 to 1. It is 1 when the replay rests there. */
  progress: number;
  /** Milliseconds on the page's clock, for motion that belongs to no event. It stands still under reduced motion. */
  time: number;
  /** The same object for as long as one decision is open and the replay is at its end. Otherwise null. */
  decision: Decision | null;
}

export interface Stage {
  /** Draws the scene, whatever was drawn before, by the time it returns. A stage has no clock of its own. */
  draw(scene: Scene): void;
  /** How many milliseconds entry `at` plays for at normal speed. Playing and stepping pass over those with 0. */
  pace(at: number): number;
  /** While true, the page draws at every screen refresh, even when paused. */
  readonly restless?: boolean;
}

export interface Context {
  replay: Replay;
  /** The full-screen view for streams and video, where a stage shows no controls. */
  clean: boolean;
  reducedMotion: boolean;
  /** Asks for a `draw`. The page asks by itself when the stage is resized or a draft changes. */
  redraw(): void;
  seek(at: number): void;
  /**
   * Adds a switch to the page's controls, and returns a function that reads it. It is kept in the address as
   * `?NAME=1` or `0`, so that links and the clean view have it too. Changing it redraws.
   */
  toggle(name: string, label: string, initial: boolean): () => boolean;
}

/** Words that a player wrote. `to` is a role, or "all"; a diary has none. `notes` are such as promises. */
export interface Speech {
  kind: "message" | "diary";
  from: string;
  to?: string;
  words: string;
  notes?: string[];
}

/** Something said aloud. `voice` is "dealer", "commentator" or a role. */
export interface Line {
  voice: string;
  words: string;
}

/** What `stage.js` exports. */
export interface StageModule {
  /** `root` is an empty, positioned size container. A change of viewpoint loads the page anew. */
  mount(root: HTMLElement, context: Context): Stage;
  /** Names and colours by role. Others get their role in words and a colour of the page's. */
  looks?: Record<string, { name?: string; colour?: string }>;
  /** The roles on a frame's board. Any that has no seat is given a colour too. */
  parties?(board: Frame["board"]): string[];
  /** Whether the event opens a turn, ahead of that turn's frame. The page then names and skips turns from there. */
  opens?(event: Happened): boolean;
  /** Sorts an event into the page's Messages or Diaries. */
  speech?(event: Happened): Speech | null;
  /** What the dealer says of an event that is no speech: "" for nothing, and undefined for its text. */
  announce?(event: Happened): string | undefined;
  /** Values to offer a person for a typed field, each with a label. `heard` is this decision's brief and answers. */
  suggest?(field: string, heard: string): Map<string, string>;
}
