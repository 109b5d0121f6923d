// Joins a board to its kernel, as anywidget asks.

/** @import { Message, Scene } from "./scene.js" */
import { Board } from "./board.js";

/**
 * @typedef {object} Model
 * @property {(name: "scene") => Scene} get
 * @property {(event: string, listener: () => void) => void} on
 * @property {(message: Message) => void} send
 */

const PATIENCE_MS = 3000;

export default {
  /** @param {{model: Model, el: HTMLElement}} widget */
  render({ model, el }) {
    const board = new Board(el, model.get("scene"), (message) => model.send(message), PATIENCE_MS);
    model.on("change:scene", () => board.show(model.get("scene")));
    model.on("comm_live_update", () => board.halt(model.get("scene").gone));
    // A saved notebook still has the last scene, but perhaps no kernel.
    board.refresh();
    return () => board.stop();
  },
};
