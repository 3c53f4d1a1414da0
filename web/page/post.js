// Linked into the core's JavaScript by Emscripten. It defines what host/page/worker.cpp imports.
addToLibrary({
  post_json__deps: ["$UTF8ToString"],
  post_json: (text) => postMessage({ piece: JSON.parse(UTF8ToString(text)) }),
});
