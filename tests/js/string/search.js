const show = (...values) => console.log(JSON.stringify(values));
function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

const text = "one two Ω one";
show(text.indexOf("one"), text.indexOf("one", 1), text.indexOf("Ω"), "abc".indexOf("Ω"));
show(text.indexOf("", 99), text.indexOf("e", -5), "".indexOf(""), "a".indexOf("ab"));
show(text.lastIndexOf("one"), text.lastIndexOf("one", 9), text.lastIndexOf("o", -1));
show(text.lastIndexOf(""), text.lastIndexOf("one", NaN), "a".lastIndexOf("ab"));
show(text.startsWith("two", 4), text.endsWith("two", 7), text.includes("wo", 6), "".endsWith("a"));
show(attempt(() => text.includes(/o/)));

// Long enough to be searched and compared in pieces.
const run = "a".repeat(600);
const long = `${run}b${run}c${"-".repeat(9000)}${run}b`;
show(long.indexOf(`${run}c`), long.lastIndexOf(`${run}b`), long.indexOf(`${run}b`, 1));
show(long.indexOf(`${run}d`), long.lastIndexOf("c"), long.endsWith(`${run}b`), long.indexOf("z"));
