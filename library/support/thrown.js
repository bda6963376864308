// What was thrown, in a line.

import { ERROR, classOf } from "mote:natives";
import { inspect } from "../builtins/console.js";
import { errorHeading } from "../builtins/errors.js";
import { describe } from "./checks.js";

/** It is never empty. The value's own code may throw. */
export function thrownText(value) {
  try {
    if (typeof value === "string" && value !== "") return value;
    return (classOf(value) === ERROR && errorHeading(value)) || inspect(value);
  } catch {
    return describe(value);
  }
}
