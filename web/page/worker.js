// The Worker's own script, which follows the JavaScript that Emscripten writes for the core. The
// first message brings the compiled module, and each later one is a request.

/**
 * @typedef {object} CoreExports
 * @property {(text: string) => number} stringToNewUTF8
 * @property {(text: number) => void} _answer_request
 * @property {(text: number) => void} _free
 */

/** @type {Promise<CoreExports>} */
let started;

/** @param {WebAssembly.Module} module @returns {Promise<CoreExports>} */
const start = (module) =>
  new Promise((resolve, reject) => {
    /** @type {(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void) => void} */
    const instantiateWasm = (imports, done) => {
      WebAssembly.instantiate(module, imports).then(done, reject);
    };
    Reflect.get(globalThis, "startCore")({ instantiateWasm }).then(resolve, reject);
  });

onmessage = async ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    started = start(data);
    return;
  }
  try {
    const core = await started;
    const text = core.stringToNewUTF8(JSON.stringify(data));
    core._answer_request(text);
    core._free(text);
    postMessage({ done: true });
  } catch (error) {
    postMessage({ crash: `${error}` });
  }
};
