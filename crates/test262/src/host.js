// What test262 expects of the host that runs it.

var print = console.log;

var $262 = {
  global: globalThis,
  // The runner's compiler takes text with this mark for a script.
  evalScript: ((evaluate) => (source) => evaluate(`/* script */${source}`))(eval),
  detachArrayBuffer(buffer) {
    if (!buffer.detached) buffer.transfer(0);
  },
};
