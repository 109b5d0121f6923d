// Keeps a game for as long as its tab is open, as a phone reloads a page whenever it likes.

/** A seed and the moves made so far, from which Python plays the game again. */
export class SavedGame {
  seed = String(crypto.getRandomValues(new BigUint64Array(1))[0]);
  /** @type {object[]} */
  moves = [];
  /** When the last of them was made. */
  movedAt = 0;
  #name;

  /** @param {string} name the game and its settings */
  constructor(name) {
    this.#name = name;
    withStorage((storage) => Object.assign(this, JSON.parse(storage.getItem(name) ?? "{}")));
    this.#save();
  }

  /** @param {object} move */
  add(move) {
    this.moves.push(move);
    this.movedAt = Date.now();
    this.#save();
  }

  secondsSinceLastMove() {
    return this.movedAt && Math.max(Date.now() - this.movedAt, 0) / 1000;
  }

  forget() {
    withStorage((storage) => storage.removeItem(this.#name));
  }

  #save() {
    withStorage((storage) => storage.setItem(this.#name, JSON.stringify(this)));
  }
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // A browser may forbid storage. The game then lasts until the page is left.
  }
}
