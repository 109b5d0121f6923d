// A game's page: it shows the board, and leaves the game itself to Python in a worker.

/** @import { Scene } from "../../python/cardtable/_play/board/static/scene.js" */
import { Board } from "../../python/cardtable/_play/board/static/board.js";
import { h } from "../../python/cardtable/_play/board/static/dom.js";
import { SavedGame } from "./saved.js";

/** @typedef {{share: number} | {scene: Scene} | {refused: string} | {failed: string}} News */

const WORDS = {
  en: {
    game24: "The 24 game",
    zhajinhua: "Zha Jin Hua",
    manual: "Help",
    other: "中文",
    loading: "Loading the game… The first time takes longest.",
    starting: "Shuffling the cards…",
    refused: "This link's settings do not work:",
    failed:
      "The game could not be loaded. Check your connection and reload the page, or try a newer browser.",
    broken: "The game has stopped. Please reload the page.",
  },
  zh: {
    game24: "24点",
    zhajinhua: "炸金花",
    manual: "玩法",
    other: "English",
    loading: "正在加载游戏……第一次会慢一些。",
    starting: "正在洗牌……",
    refused: "这个链接里的设置有误：",
    failed: "游戏没能加载。请检查网络后刷新本页，或者换一个新一些的浏览器。",
    broken: "游戏出错停止了，请刷新本页。",
  },
};

const settings = new URLSearchParams(location.search);
const known = [settings.get("lang") ?? "", navigator.language].find((name) => /^(zh|en)/i.test(name));
const lang = known?.toLowerCase().startsWith("zh") ? "zh" : "en";
const words = WORDS[lang];
const game = /** @type {"game24" | "zhajinhua"} */ (document.body.dataset.game);
const [nav, main, status] = ["nav", "main", "#loading p"].map(
  (selector) => /** @type {HTMLElement} */ (document.querySelector(selector)),
);
const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const options = Object.fromEntries([...settings].filter(([name]) => name !== "lang"));
const saved = new SavedGame(`${location.pathname} ${JSON.stringify(options)}`);
/** @type {Board | undefined} */
let board;

function followTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => followTheme();
  document.body.setAttribute("theme", dark.matches ? "dark" : "light");
}

function drawLinks() {
  const translated = new URLSearchParams(settings);
  translated.set("lang", lang === "zh" ? "en" : "zh");
  const games = /** @type {const} */ (["game24", "zhajinhua"]).map((each) =>
    h("a", each === game ? { "aria-current": "page" } : { href: `${each}.html?lang=${lang}` }, words[each]),
  );
  const manual = h(
    "a",
    { href: lang === "zh" ? "../docs/playing.zh.html" : "../docs/playing.html" },
    words.manual,
  );
  nav.append(...games, manual, h("a", { href: `?${translated}` }, words.other));
}

/**
 * @param {string} what
 * @param {string} detail
 */
function fail(what, detail) {
  progress.remove();
  status.setAttribute("role", "alert");
  status.textContent = `${what}\n${detail}`;
  board?.halt(words.broken);
  // Once all is loaded, it may be a move that failed, and a reload must not play that again.
  if (progress.value === 1) saved.forget();
}

function start() {
  const worker = new Worker("worker.js", { type: "module" });
  worker.onerror = (event) => fail(words.failed, event.message ?? "");
  worker.onmessage = (/** @type {MessageEvent<News>} */ { data }) => {
    if ("failed" in data || "refused" in data) {
      worker.terminate();
      if ("failed" in data) fail(words.failed, data.failed);
      else fail(words.refused, data.refused);
    } else if ("share" in data) {
      progress.value = data.share;
      status.textContent = data.share < 1 ? words.loading : words.starting;
    } else if (board) {
      board.show(data.scene);
    } else {
      main.replaceChildren();
      board = new Board(main, data.scene, (move) => {
        saved.add(move);
        worker.postMessage(move);
      });
      board.show(data.scene, saved.secondsSinceLastMove());
    }
  };
  worker.postMessage({
    game,
    lang,
    settings: { ...options, seed: options.seed || saved.seed },
    moves: saved.moves,
  });
}

document.documentElement.lang = lang;
document.title = words[game];
status.textContent = words.loading;
followTheme();
drawLinks();
start();
