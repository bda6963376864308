// A replacement pattern is no reason to keep the last match.
console.log("ab".replace(/(a)/, "$1"), "ab".replace(/a/, "$&"));
console.log(Object.getOwnPropertyNames(RegExp).filter((name) => /^\$|input/.test(name)));
