import { typeError } from "../builtins/errors.js";

/** What the lean profile does in place of work that only the full one can. */
export function lacks(part) {
  throw typeError("This runtime's profile has no %", part);
}

export function lacksBigInt() {
  lacks("BigInt");
}
