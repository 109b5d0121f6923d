// Draws a table of Zha Jin Hua.

/** @import { Context, Seat, Table } from "./scene.js" */
import { h } from "./dom.js";
import { drawButton, drawButtons, drawGrid, drawHeading, faceOf } from "./parts.js";

// With more opponents the seats shrink, and some sit beside the player.
const MOST_ROOMY = 7;
// Each kind of move keeps its place, so that a tap from habit never hits another.
const PLACES = {
  look: /^look$/,
  compare: /^(compare|refuse)$/,
  rest: /^(call to the end|all.in)$/,
  main: /^(call|accept|next|again)$/,
  raises: /^raise/,
  fold: /^fold$/,
};

/**
 * @param {Context} context
 * @param {Table} table
 */
export function drawTable(context, table) {
  const prompt = (context.choice.isComparing && table.compare?.prompt) || table.prompt;
  const buttons = drawButtons(context, false);
  if (table.compare) {
    const isComparing = Boolean(context.choice.isComparing);
    const button = { ...table.compare, move: "compare", tone: "plain" };
    buttons.push(drawButton(button, () => context.choose({ isComparing: !isComparing }), isComparing));
  }
  const places = Object.entries(PLACES).map(([place, moves]) =>
    h(
      "span.place",
      { "data-place": place, style: `grid-area: ${place}` },
      buttons.filter((button) => moves.test(button.dataset.key ?? "")),
    ),
  );
  return [
    drawHeading(context),
    h(
      "div.room",
      {},
      drawFelt(context, table),
      h("div.actions", {}, h("span.prompt", {}, prompt), places),
      drawPanel(context, table),
    ),
  ];
}

/**
 * The seats go clockwise from the player's, which is at the bottom.
 * @param {Context} context
 * @param {Table} table
 */
function drawFelt(context, { seats, middle }) {
  const [yours, ...others] = seats.map((seat, place) => drawSeat(context, seat, place === 0));
  const beside = Math.ceil(Math.max(others.length - MOST_ROOMY, 0) / 3);
  const bottom = [...others.splice(0, beside).reverse(), yours];
  bottom.push(...others.splice(others.length - beside).reverse());
  const [left, right] = others.length > 2 ? [others.shift(), others.pop()] : [];
  const centre = h(
    `div.middle.${middle.pot ? "" : "outcome"}`,
    {},
    h("div.headline", {}, middle.headline, middle.pot && h("span.chips", {}, middle.pot)),
    middle.lines.map((line) => h("div", {}, line)),
  );
  return h(
    `div.table.${beside ? "crowded" : ""}`,
    {},
    h("div.felt"),
    h("div.left", {}, left),
    h("div.top", {}, others),
    h("div.right", {}, right),
    centre,
    h("div.bottom", {}, bottom),
  );
}

/**
 * @param {Context} context
 * @param {Seat} seat
 * @param {boolean} isYours
 */
function drawSeat({ scene, choice, send }, seat, isYours) {
  const move = seat.move ?? "";
  const isOffered = scene.moves.includes(move) && isYours !== Boolean(choice.isComparing);
  const states = {
    yours: isYours,
    out: !seat.is_in,
    seen: seat.has_seen,
    turn: seat.has_turn,
    winner: seat.has_won,
    target: isOffered && !isYours,
  };
  const classes = Object.entries(states).map(([name, applies]) => (applies ? name : ""));
  const attributes = { "data-key": seat.name, "aria-label": seat.in_words };
  return h(
    `${isOffered ? "button" : "div"}.seat.${classes.join(".")}`,
    isOffered
      ? { ...attributes, type: "button", "data-focus": !isYours, onclick: () => send({ move }) }
      : { ...attributes, role: "img" },
    h("span.hand", {}, seat.cards.map(drawCard)),
    h(
      "span.plate",
      {},
      h("span.who", {}, h("span.name", {}, seat.name), h("span.chips", {}, seat.chips)),
      h("span.status", {}, seat.worth && seat.is_in ? seat.worth : seat.status),
    ),
    seat.did && h("span.did", { "data-key": seat.did }, seat.did),
  );
}

/** @param {string | null} card */
function drawCard(card) {
  if (!card) return h("span.card.back");
  const { colour, rank, suit } = faceOf(card);
  return h(`span.card.${colour}`, { "data-key": card }, h("span", {}, rank), h("span", {}, suit));
}

/**
 * @param {Context} context
 * @param {Table} table
 */
function drawPanel({ send }, { panel }) {
  const tabs = panel.tabs.map(([move, label]) => {
    const isChosen = String(move === panel.chosen);
    const attributes = { type: "button", "data-key": move, "aria-pressed": isChosen };
    return h("button.tab", { ...attributes, onclick: () => send({ move }) }, label);
  });
  const content = panel.grid ? drawGrid(panel.grid) : panel.lines.map((line) => h("div.line", {}, line));
  const page = h(
    `div.page.${panel.chosen}`,
    { "data-key": panel.chosen, tabindex: "0" },
    h("div", {}, content),
  );
  return h("div.panel", {}, h("div.tabs", {}, tabs), page);
}
