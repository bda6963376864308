// The `%` directives in the first argument of `console.log`.

import { isObject, isPristine, readFloat, readInteger, substring } from "mote:natives";
import { stringify } from "../json/stringify.js";
import { inspect } from "./inspect.js";
import { includes } from "./layout.js";
import { plainText } from "./primitives.js";

function convert(code, value) {
  switch (code) {
    case "s": {
      if (!isObject(value)) return plainText(value);
      const method = value.toString;
      const isCustom = typeof method === "function" && !isPristine(method);
      return isCustom || typeof value === "function" ? `${value}` : inspect(value, 0);
    }
    case "j":
      return `${stringify(value)}`;
    case "o":
      return inspect(value, 4);
    case "O":
      return inspect(value);
    case "c":
      return "";
  }
  if (typeof value === "symbol") return "NaN";
  if (typeof value === "bigint" && code !== "f") return plainText(value);
  if (code === "d") return plainText(+value);
  return plainText(code === "i" ? readInteger(`${value}`, 0) : readFloat(`${value}`));
}

/** Fills in the first of the values from those after it, and says how many are used up. */
export function applyDirectives(values) {
  const pattern = values[0];
  let used = 1;
  let text = "";
  let start = 0;
  for (let index = 0; index < pattern.length - 1; index++) {
    if (pattern[index] !== "%") continue;
    const code = pattern[++index];
    if (code !== "%" && !(used < values.length && includes("sdifjoOc", code))) continue;
    text += substring(pattern, start, index - 1);
    text += code === "%" ? code : convert(code, values[used++]);
    start = index + 1;
  }
  if (start) values[used - 1] = text + substring(pattern, start, pattern.length);
  return used;
}
