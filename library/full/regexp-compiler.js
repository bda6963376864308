// Compiling the patterns that are made at run time.

import { compilePattern, newBytes } from "mote:natives";
import { SyntaxError } from "../builtins/errors.js";
import { patternCompiler } from "../builtins/regexp.js";

patternCompiler.compile = (source, flags) => {
  if (source.length > 65536) {
    throw new SyntaxError("Invalid regular expression: longer than 65536 characters");
  }
  for (let room = 320 + 4 * source.length; ; room *= 2) {
    const buffer = newBytes(room);
    let program;
    do program = compilePattern(source, flags, buffer);
    while (program === false);
    if (program !== undefined) return program;
  }
};
