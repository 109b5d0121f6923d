// Draws a puzzle of the 24 game.

/** @import { Context, Operator, Puzzle, Tile } from "./scene.js" */
import { h } from "./dom.js";
import { drawButtons, drawHeading, faceOf } from "./parts.js";

/**
 * @param {Context} context
 * @param {Puzzle} puzzle
 */
export function drawPuzzle(context, puzzle) {
  const isOpen = !puzzle.outcome;
  const said = context.scene.said.join(" ") || puzzle.words["how to play"];
  const tiles = puzzle.tiles.map((tile, place) => drawTile(context, tile, place, isOpen));
  const slots = Array.from({ length: puzzle.slots }, (_, slot) =>
    h("span.slot", { style: `grid-column: ${slot + 1}` }),
  );
  const operators = puzzle.operators.map((operator) => drawOperator(context, operator, isOpen));
  const felt = h(
    "div.felt.puzzle",
    { "data-outcome": puzzle.outcome ?? "open" },
    h("div.task", {}, puzzle.task),
    h("div.tiles", { style: `--slots: ${puzzle.slots}` }, slots, tiles),
    h("div.operators", {}, operators),
    h("div.said", {}, said),
  );
  return [
    drawHeading(context, h("span.score", {}, puzzle.score), drawClock(context, puzzle)),
    felt,
    h("div.actions", {}, drawButtons(context, false), isOpen && drawBox(context, puzzle)),
    h("div.rules", {}, puzzle.rules),
  ];
}

/**
 * @param {Context} context
 * @param {Tile} tile
 * @param {number} place
 * @param {boolean} isOpen
 */
function drawTile({ choice, choose, send }, tile, place, isOpen) {
  const onclick = () => {
    if (choice.sign === undefined || choice.tile === place) {
      choose({ tile: place });
    } else {
      send({ move: "click", first: choice.tile, sign: choice.sign, second: place });
    }
  };
  const attributes = {
    type: "button",
    style: `grid-column: ${tile.slot + 1}`,
    "data-key": `${tile.slot} ${tile.card ?? tile.formula}`,
    "data-focus": isOpen,
    "aria-label": tile.formula ? `${tile.value} = ${tile.formula}` : tile.value,
    "aria-pressed": String(choice.tile === place),
    disabled: !isOpen,
    onclick,
  };
  if (!tile.card) {
    return h("button.tile.made", attributes, drawValue(tile.value), h("span.formula", {}, tile.formula));
  }
  const { colour, rank, suit } = faceOf(tile.card);
  const corner = () => h("span.corner", {}, h("span", {}, rank), h("span", {}, suit));
  return h(`button.tile.${colour}`, attributes, corner(), drawValue(tile.value), corner());
}

/** @param {string} value such as "24" or "−8/3" */
function drawValue(value) {
  const sign = value.startsWith("−") ? "−" : "";
  const [top, bottom] = value.slice(sign.length).split("/");
  const style = `--digits: ${Math.min(sign.length + Math.max(top.length, bottom?.length ?? 0), 9)}`;
  if (bottom === undefined) return h("span.value", { style }, h("span", {}, value));
  return h("span.value", { style }, sign, h("span.fraction", {}, h("span", {}, top), h("span", {}, bottom)));
}

/**
 * @param {Context} context
 * @param {Operator} operator
 * @param {boolean} isOpen
 */
function drawOperator({ choice, choose, send }, { sign, label, name, takes_one }, isOpen) {
  const onclick = () => {
    if (choice.tile === undefined) return;
    if (takes_one) {
      send({ move: "click", first: choice.tile, sign });
    } else {
      choose({ tile: choice.tile, sign: choice.sign === sign ? undefined : sign });
    }
  };
  const attributes = {
    type: "button",
    title: name,
    "data-key": sign,
    "aria-label": name,
    "aria-pressed": String(choice.sign === sign),
    "aria-disabled": String(choice.tile === undefined),
    disabled: !isOpen,
    onclick,
  };
  return h("button.operator", attributes, label);
}

/**
 * @param {Context} context
 * @param {Puzzle} puzzle
 */
function drawClock({ secondsShown }, { clock, words }) {
  if (!clock) return null;
  const left = Math.max(clock.left - secondsShown, 0);
  const attributes = {
    role: "timer",
    "aria-label": words["time left"],
    style: `--left: ${left / clock.limit}`,
  };
  return h(`span.clock.${left < 10 ? "urgent" : ""}`, attributes, String(Math.ceil(left)));
}

/**
 * @param {Context} context
 * @param {Puzzle} puzzle
 */
function drawBox({ scene, send }, { words, tiles }) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const input = /** @type {HTMLFormElement} */ (event.target).querySelector("input");
    if (!input?.value.trim()) return;
    send({ move: "type", text: input.value });
    // A wrong answer stays, to be mended or typed over.
    input.select();
  };
  const input = h("input", {
    type: "text",
    // A new box, and so an empty one, comes with each step.
    "data-key": `${scene.title} ${tiles.map((tile) => tile.value)}`,
    "aria-label": words.formula,
    placeholder: words.example,
    maxlength: "1000",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  return h("form.box", { onsubmit }, input, h("button.button.plain", { type: "submit" }, words.enter));
}
