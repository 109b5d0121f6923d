// Runs Python off the page's thread. The first message opens a game, and each later one is a move.

const fetchPlainly = self.fetch.bind(self);
const LARGE = /\.(wasm|zip|whl)$/;

/** @param {unknown} error */
function fail(error) {
  postMessage({ failed: String(error).trim().split("\n").at(-1) });
}

/**
 * A `fetch` that reports its progress. It also reports a failure, which Pyodide would only log, and wait for ever.
 * @param {number} total the bytes of all the large files
 * @returns {typeof fetch}
 */
function watchedFetch(total) {
  let loaded = 0;
  return async (address, options) => {
    try {
      const response = await fetchPlainly(address, options);
      if (!response.ok || !response.body) throw new Error(`${response.status}: ${response.url}`);
      if (!LARGE.test(new URL(response.url).pathname)) return response;
      const chunks = [];
      const reader = response.body.getReader();
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        chunks.push(read.value);
        loaded += read.value.length;
        postMessage({ share: loaded / total });
      }
      // WebAssembly compiles only under its own type, which not every host sends.
      return new Response(new Blob(chunks), { headers: { "Content-Type": "application/wasm" } });
    } catch (error) {
      fail(error);
      throw error;
    }
  };
}

/** @returns {Promise<(message: string) => string>} the `answer` of open_board.py */
async function load() {
  const manifest = await (await fetch("manifest.json")).json();
  const folder = new URL(manifest.folder, location.href).href;
  self.fetch = watchedFetch(manifest.bytes);
  /** @type {[import("pyodide").PyodideAPI, Response, Response]} */
  const [python, wheel, script] = await Promise.all([
    import(`${folder}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL: folder })),
    fetch(folder + manifest.wheel),
    fetch("open_board.py"),
  ]);
  python.unpackArchive(await wheel.arrayBuffer(), "wheel");
  python.runPython(await script.text());
  return python.globals.get("answer");
}

const loading = load();
self.onmessage = ({ data }) => {
  loading.then((answer) => postMessage(JSON.parse(answer(JSON.stringify(data))))).catch(fail);
};
