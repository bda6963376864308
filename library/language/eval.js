// `eval`, and what the code that it compiles calls.

import {
  CONFIGURABLE,
  ENUMERABLE,
  HOLE,
  WRITABLE,
  apply,
  call,
  globalObject,
  isExtensible,
  isGlobalLexical,
  ownAttributes,
  putGlobalLexical,
  putOwn,
} from "mote:natives";
import { SyntaxError, typeError } from "../builtins/errors.js";
import { compileText } from "../builtins/function.js";
import { defineGlobals } from "../support/define.js";
import { setWithReceiver } from "../support/objects.js";

const EVAL = -1;

// The kinds of global declaration.
const FUNCTION = "f";
/** The `var` of a function in a block, which is left out where it would clash. */
const HOISTED = "h";
const LET = "l";
const CONST = "c";
/** A REPL's `var` or function: a `let` that may be declared again, so the global object stays in ROM. */
const LOOSE = "r";

const VARIABLE = WRITABLE | ENUMERABLE;

function evaluate(source, description, scope) {
  if (typeof source !== "string") return source;
  return call(compileText(EVAL, source, description, scope), globalObject);
}

const indirectEval = { eval: (source) => evaluate(source, "") }.eval;
defineGlobals({ eval: indirectEval });

export function callEval(callee, self, values, description, scope) {
  if (callee !== indirectEval) return apply(callee, self, values);
  return values.length > 0 ? evaluate(values[0], description, scope) : undefined;
}

function isLexical(kind) {
  return kind === LET || kind === CONST;
}

/** Declares all of the names or none. A `var` that is not `permanent` can be deleted. */
export function declareGlobals(names, kinds, permanent) {
  for (let pass = 0; pass < 3; pass++) {
    for (let index = 0; index < names.length; index++) {
      const name = names[index];
      const kind = kinds[index];
      const attributes = ownAttributes(globalObject, name);
      const isNew = attributes < 0;
      if (kind === LOOSE) {
        if (pass === 2 && isNew && !isGlobalLexical(name)) {
          putGlobalLexical(name, true, HOLE);
          putGlobalLexical(name, true, undefined);
        }
        continue;
      }
      const isFixed = !(attributes & CONFIGURABLE);
      const clashes = isGlobalLexical(name) || (isFixed && isLexical(kind));
      const isRefused = isNew
        ? !isExtensible(globalObject)
        : kind === FUNCTION && isFixed && attributes !== VARIABLE;
      if (kind === HOISTED && (clashes || isRefused)) continue;
      if (clashes) throw new SyntaxError(`Identifier '${name}' has already been declared`);
      if (isLexical(kind)) {
        if (pass === 2) putGlobalLexical(name, kind === LET, HOLE);
      } else if (pass === 1 && isRefused) {
        throw typeError("Cannot declare the global '%'", name);
      } else if (pass === 2 && (isNew || (kind === FUNCTION && !isFixed))) {
        putOwn(globalObject, name, permanent ? VARIABLE : VARIABLE | CONFIGURABLE, undefined);
      }
    }
  }
}

export function initializeGlobal(name, kind, value) {
  if (!isGlobalLexical(name)) setWithReceiver(globalObject, name, value, globalObject);
  else if (isLexical(kind) || kind === LOOSE) putGlobalLexical(name, kind === LET, value);
}
