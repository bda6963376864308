// Strings that are not names are not interned, and must still work as keys.
const table = { "a b": 1, "": 2, 7: 3 };
console.log(eval(`table["a b"] += 10; table["c-d"] = 4; [table["a b"], table[""], table["7"]]`));
console.log(table["c-d"], eval(`"c-d" in table`), eval(`({ "e.f": 5 })`)["e.f"]);
