// What test262 expects of the host that runs it.

var print = console.log;

var $262 = {
  global: globalThis,
  detachArrayBuffer(buffer) {
    if (!buffer.detached) buffer.transfer(0);
  },
};
