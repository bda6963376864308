const object = {};
object.__defineGetter__("both", () => 4);
object.__defineSetter__("both", console.log);
console.log(object.both, Object.create(object).__lookupSetter__("both") === console.log);
