// Built-ins share their records and some of their code, and each keeps its own name and length.
const show = (it) => `${it.name}/${it.length}`;
const getter = (object, key) => Object.getOwnPropertyDescriptor(object, key).get;

console.log(show(Symbol.prototype[Symbol.toPrimitive]), show(getter(Map.prototype, "size")));
console.log([console.log, console.info, [].push, Math.max].map(show).join());
const { getHours, getUTCHours, setHours, setUTCMinutes } = Date.prototype;
console.log([getHours, getUTCHours, setHours, setUTCMinutes].map(show).join());
console.log(getHours === getUTCHours, new Set([console.log, console.info]).size);

// A change to one leaves the others as they were.
Object.setPrototypeOf(console.info, null);
setHours.extra = 1;
console.log(show(console.info), show(setHours), setUTCMinutes.extra, typeof console.log.call);
