// What both games draw: buttons, cards, tables of figures and the heading.

/** @import { Button, Context, Summary } from "./scene.js" */
/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";

/**
 * @param {Button} button
 * @param {() => void} onclick
 * @param {boolean} [isPressed]
 */
export function drawButton({ move, label, name, price, tone }, onclick, isPressed) {
  const attributes = {
    type: "button",
    "data-key": move,
    "data-focus": tone === "main",
    "aria-label": name,
    "aria-pressed": isPressed === undefined ? undefined : String(isPressed),
    onclick,
  };
  return h(`button.button.${tone}`, attributes, label, price && h("span.chips", {}, price));
}

/**
 * The buttons of the heading, which are the quiet ones, or else all the others.
 * @param {Context} context
 * @param {boolean} areQuiet
 */
export function drawButtons({ scene, send }, areQuiet) {
  return scene.buttons
    .filter((button) => (button.tone === "quiet") === areQuiet)
    .map((button) => drawButton(button, () => send({ move: button.move })));
}

/**
 * @param {Context} context
 * @param {Child[]} extras
 */
export function drawHeading(context, ...extras) {
  return h("div.heading", {}, h("span.title", {}, context.scene.title), extras, drawButtons(context, true));
}

/**
 * A card such as "♥10" or "大王", in the parts that are drawn.
 * @param {string} card
 */
export function faceOf(card) {
  const colour = "♥♦大".includes(card[0]) ? "red" : "black";
  // U+FE0E asks for the plain sign, and not for an emoji.
  return "♠♥♣♦".includes(card[0])
    ? { colour, rank: card.slice(1), suit: `${card[0]}\uFE0E` }
    : { colour, rank: card[0], suit: card[1] };
}

/** @param {Summary} summary */
export function drawGrid({ head, rows }) {
  /** @type {(cells: string[], role: string) => HTMLElement} */
  const row = (cells, role) =>
    h(
      "div.row",
      { role: "row" },
      cells.map((cell) => h("span", { role }, cell)),
    );
  return h(
    "div.grid",
    { role: "table" },
    row(head, "columnheader"),
    rows.map((cells) => row(cells, "cell")),
  );
}

/**
 * @param {Context} context
 * @param {Summary} summary
 */
export function drawSummary(context, summary) {
  const sheet = h(
    "div.sheet",
    {},
    h("div.headline", {}, summary.title),
    summary.rows.length > 0 && h("div.scroller", { tabindex: "0" }, drawGrid(summary)),
    h("div.remark", {}, summary.remark),
  );
  return [
    drawHeading(context),
    h("div.felt.ending", {}, sheet),
    h("div.actions", {}, drawButtons(context, false)),
  ];
}
