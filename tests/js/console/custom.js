const custom = Symbol.for("nodejs.util.inspect.custom");
class Volts {
  [custom](depth, options, inspect) {
    return `${options.stylize("Volts", "special")}<${inspect("3.3")}>\ndepth ${depth}`;
  }
}
console.log(new Volts(), { supply: new Volts() }, Volts.prototype);
console.log([{ [custom]: () => ({ other: 1 }) }, { [custom]: () => 5 }]);

const cycle = {};
cycle.self = cycle;
console.log("%j %s %s", cycle, { [Symbol.toPrimitive]: () => "primitive" }, new Uint8Array(2));
console.dirxml({ a: 1 });
console.clear();

function OldError(message) {
  this.message = message;
}
OldError.prototype = Object.create(Error.prototype, { constructor: { value: OldError } });
OldError.prototype.name = "OldError";
console.log(new OldError("from before classes"));

class HttpError extends Error {
  constructor(message) {
    super(message);
    Error.captureStackTrace(this, HttpError);
    this.name = "HttpError";
  }
}
console.log(new HttpError("named late").stack.split("\n")[0]);
