// What the Python modules beside this folder send, and what they take.
// In JupyterLite a null arrives as undefined, so never compare with null.

export interface Message {
  move: string;
  [detail: string]: unknown;
}

export interface Button {
  move: string;
  label: string;
  /** For a screen reader. */
  name: string;
  price: string;
  tone: string;
}

export interface Summary {
  title: string;
  head: string[];
  rows: string[][];
  remark: string;
}

export interface Tile {
  slot: number;
  value: string;
  card: string | null;
  formula: string;
}

export interface Operator {
  sign: string;
  label: string;
  name: string;
  takes_one: boolean;
}

export interface Puzzle {
  task: string;
  rules: string;
  score: string;
  outcome: string | null;
  slots: number;
  tiles: Tile[];
  /** The tile that a click has just made, from which the player mostly goes on. */
  latest?: number;
  operators: Operator[];
  clock?: { left: number; limit: number };
  words: Record<string, string>;
}

export interface Seat {
  name: string;
  chips: string;
  /** A null is a card face down. */
  cards: (string | null)[];
  worth: string;
  status: string;
  did: string;
  is_in: boolean;
  has_seen: boolean;
  has_turn: boolean;
  has_won: boolean;
  /** What a click on the seat would do. */
  move: string | null;
  in_words: string;
}

export interface Table {
  /** The player's own is the first. */
  seats: Seat[];
  middle: { pot?: string; headline: string; lines: string[] };
  prompt: string;
  compare: { label: string; name: string; price: string; prompt: string } | null;
  panel: { tabs: [string, string][]; chosen: string; lines: string[]; grid?: Summary };
}

export interface Scene {
  game: string;
  name: string;
  title: string;
  lang: string;
  version: number;
  moves: string[];
  buttons: Button[];
  said: string[];
  waiting: string;
  gone: string;
  /** A move to make by itself, after a pause. */
  timed?: { move: string; seconds: number };
  /** One of these three is there. */
  summary?: Summary;
  puzzle?: Puzzle;
  table?: Table;
}

/** What the player has picked towards a move. Any move forgets it. */
export interface Choice {
  tile?: number;
  sign?: string;
  isComparing?: boolean;
}

/** What a game is drawn from. */
export interface Context {
  scene: Scene;
  choice: Choice;
  secondsShown: number;
  choose(choice: Choice): void;
  send(message: Message): void;
}
