// Shows scenes, and sends moves. It holds no rule of either game.

/** @import { Choice, Context, Message, Scene } from "./scene.js" */
import { h, update } from "./dom.js";
import { drawPuzzle } from "./game24.js";
import { drawSummary } from "./parts.js";
import { drawTable } from "./zhajinhua.js";

const CLOCK_TICK_MS = 200;

export class Board {
  /** @type {Choice} */
  #choice = {};
  /** The message that has not been answered yet. @type {Message | null} */
  #sent = null;
  /** A click that came while a message that the player did not make was under way. @type {Message | null} */
  #held = null;
  #notice = "";
  #shownAt = 0;
  /** @type {number[]} */
  #timers = [];
  #scene;
  #post;
  #patienceMs;
  #root;

  /**
   * @param {HTMLElement} parent
   * @param {Scene} scene
   * @param {(message: Message) => void} post sends a message, whose answer must be passed to `show`
   * @param {number} [patienceMs] how long an answer may take before the board says that it is waiting
   */
  constructor(parent, scene, post, patienceMs) {
    this.#scene = scene;
    this.#post = post;
    this.#patienceMs = patienceMs;
    // The attribute keeps an older JupyterLab from taking keys for its commands, and the classes keep MathJax out.
    this.#root = h("div.board", { role: "group", tabindex: "-1", "data-lm-suppress-shortcuts": "true" });
    this.#root.classList.add("tex2jax_ignore", "mathjax_ignore");
    this.#root.addEventListener("click", ignoreSecondClick, { capture: true });
    this.#root.addEventListener("keydown", (event) => this.#onKey(event));
    parent.append(this.#root);
    this.show(scene);
  }

  /**
   * @param {Scene} scene
   * @param {number} [secondsAgo] when the player first saw it, if the page has been reloaded since
   */
  show(scene, secondsAgo = 0) {
    if (scene.version !== this.#scene.version) this.#choice = { tile: scene.puzzle?.latest };
    // A click is still meant after a bot's move or the clock's, but not after moves that were never seen here.
    const isNews = this.#sent?.move === "" && scene.version !== this.#scene.version;
    const held = isNews ? null : this.#held;
    this.#scene = scene;
    this.#sent = this.#held = null;
    this.#notice = "";
    this.#shownAt = performance.now() - 1000 * secondsAgo;
    this.stop();
    this.#draw();
    if (scene.puzzle?.clock) this.#timers.push(setInterval(() => this.#draw(), CLOCK_TICK_MS));
    const { timed } = scene;
    if (timed)
      this.#timers.push(
        setTimeout(() => this.#sent ?? this.#send({ move: timed.move }), 1000 * (timed.seconds - secondsAgo)),
      );
    if (held) this.#send(held);
  }

  /** Asks for the scene as it is now, which also shows whether anyone still answers. */
  refresh() {
    this.#send({ move: "" });
  }

  /** @param {string} notice why the game cannot go on */
  halt(notice) {
    this.stop();
    this.#sent = { move: "halted" };
    this.#notice = notice;
    this.#draw();
  }

  stop() {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
  }

  /** @param {Message} message */
  #send(message) {
    if (this.#sent) {
      const wasAutomatic = ["", this.#scene.timed?.move].includes(this.#sent.move);
      if (wasAutomatic) this.#held ??= message;
      return;
    }
    this.#sent = message;
    this.#root.setAttribute("aria-busy", "true");
    try {
      this.#post({ ...message, version: this.#scene.version, pondered: this.#secondsShown() });
    } catch {
      this.halt(this.#scene.gone);
      return;
    }
    if (this.#patienceMs === undefined) return;
    const complain = () => {
      this.#notice = this.#scene.waiting;
      this.#draw();
    };
    this.#timers.push(setTimeout(complain, this.#patienceMs));
  }

  #secondsShown() {
    return (performance.now() - this.#shownAt) / 1000;
  }

  #draw() {
    const scene = this.#scene;
    const focused = this.#root.contains(document.activeElement) ? document.activeElement : null;
    /** @type {Context} */
    const context = {
      scene,
      choice: this.#choice,
      secondsShown: this.#secondsShown(),
      choose: (choice) => this.#choose(choice),
      send: (message) => this.#send(message),
    };
    this.#root.lang = scene.lang;
    this.#root.setAttribute("aria-label", scene.name);
    this.#root.setAttribute("aria-busy", String(this.#sent !== null));
    this.#root.dataset.game = scene.game;
    this.#root.dataset.version = String(scene.version);
    update(this.#root, [
      ...drawScene(context),
      h("div.spoken", { role: "status" }, spoken(scene)),
      h("div.notice", { role: "alert" }, this.#notice),
    ]);
    if (focused && (focused === this.#root || !focused.matches(":focus:not(:disabled)")))
      this.#refocus(focused);
  }

  /** @param {Choice} choice */
  #choose(choice) {
    this.#choice = choice;
    this.#draw();
    if (choice.isComparing) this.#find(".ct-target")?.focus({ preventScroll: true });
  }

  /**
   * Keeps the keyboard on the board when what had the focus is gone.
   * @param {Element} lost
   */
  #refocus(lost) {
    const box = lost instanceof HTMLInputElement ? this.#find("input") : null;
    (box ?? this.#find(".ct-tile[aria-pressed=true]") ?? this.#find("[data-focus]") ?? this.#root).focus({
      preventScroll: true,
    });
  }

  /**
   * @param {string} selector
   * @returns {HTMLElement | null}
   */
  #find(selector) {
    return this.#root.querySelector(selector);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    // JupyterLab would take a letter for a command, and Enter in the box for a line break.
    event.stopPropagation();
    if (event.target instanceof HTMLInputElement) return;
    const buttons = [...this.#root.querySelectorAll("button")].filter((button) => !button.disabled);
    const operator = buttons.find(
      (button) => button.matches(".ct-operator") && button.dataset.key === event.key,
    );
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (step) {
      const place = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
      buttons.at((place + step) % buttons.length)?.focus();
    } else if (event.key === "Escape") {
      this.#choose({});
    } else if (operator) {
      operator.click();
    } else if (!(event.key === "Enter" && event.repeat)) {
      return;
    }
    event.preventDefault();
  }
}

/** @param {Context} context */
function drawScene(context) {
  const { summary, puzzle, table } = context.scene;
  if (puzzle) return drawPuzzle(context, puzzle);
  if (table) return drawTable(context, table);
  return summary ? drawSummary(context, summary) : [];
}

/**
 * What a screen reader says when the scene comes.
 * @param {Scene} scene
 */
function spoken({ said, title, puzzle, table, timed }) {
  if (puzzle && said.length === 0) {
    return `${title}. ${puzzle.task}: ${puzzle.tiles.map((tile) => tile.value).join(", ")}`;
  }
  if (!table || timed) return said.join("\n");
  return [...said, table.seats[0].in_words, ...table.middle.lines, table.prompt].join("\n");
}

/**
 * The answer to a first click may come so soon that the second would hit a button of the next scene.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  if (event.detail === 0 || event.detail % 2 === 1) return;
  event.stopPropagation();
  event.preventDefault();
}
