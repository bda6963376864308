const text = '{"a": [1.0, "\\u0041", {}], "b": [0], "b": -0, "c": [2, 3]}';
JSON.parse(text, function (key, value, context) {
  if (value === 2) this[1] = 4;
  console.log(JSON.stringify(key), context.source);
  return value;
});

const raw = JSON.rawJSON("1e1000");
console.log(JSON.stringify({ raw }), Object.isFrozen(raw), JSON.isRawJSON(raw), JSON.isRawJSON({}));
for (const invalid of ["", " 1", "[]", "x"]) {
  try {
    JSON.rawJSON(invalid);
  } catch (error) {
    console.log(error.name);
  }
}

// However a reviver asks for its third argument, it gets it.
const revivers = [
  (_key, _value, { source } = {}) => source,
  (...values) => values[2].source,
  function () {
    return arguments[2].source;
  },
  ((_first, _key, _value, { source }) => source).bind(null, 0),
];
console.log(revivers.map((reviver) => JSON.parse("1.0", reviver)).join());
