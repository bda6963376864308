// Symbol.

import {
  CONFIGURABLE,
  OBJECT,
  SYMBOL,
  SYMBOL_ASYNC_ITERATOR,
  SYMBOL_HAS_INSTANCE,
  SYMBOL_IS_CONCAT_SPREADABLE,
  SYMBOL_ITERATOR,
  SYMBOL_MATCH,
  SYMBOL_MATCH_ALL,
  SYMBOL_REPLACE,
  SYMBOL_SEARCH,
  SYMBOL_SPECIES,
  SYMBOL_SPLIT,
  SYMBOL_TO_PRIMITIVE,
  SYMBOL_TO_STRING_TAG,
  SYMBOL_UNSCOPABLES,
  create,
  keyAt,
  keyLimit,
  newSymbol,
  putOwn,
  slot,
  symbolDescription,
  symbolPrototype,
} from "mote:natives";
import { requireClass } from "../support/checks.js";
import {
  defineConstants,
  defineGlobals,
  defineMembers,
  defineTag,
  linkConstructor,
} from "../support/define.js";
import { SYMBOL_REGISTRY, getState, setState } from "../support/state.js";
import { typeError } from "./errors.js";

const wellKnown = {
  asyncIterator: SYMBOL_ASYNC_ITERATOR,
  hasInstance: SYMBOL_HAS_INSTANCE,
  isConcatSpreadable: SYMBOL_IS_CONCAT_SPREADABLE,
  iterator: SYMBOL_ITERATOR,
  match: SYMBOL_MATCH,
  matchAll: SYMBOL_MATCH_ALL,
  replace: SYMBOL_REPLACE,
  search: SYMBOL_SEARCH,
  species: SYMBOL_SPECIES,
  split: SYMBOL_SPLIT,
  toPrimitive: SYMBOL_TO_PRIMITIVE,
  toStringTag: SYMBOL_TO_STRING_TAG,
  unscopables: SYMBOL_UNSCOPABLES,
};

/** The description of any symbol, well known or not. */
export function descriptionOf(symbol) {
  const description = symbolDescription(symbol);
  if (description !== undefined) return description;
  for (let position = 0; position < keyLimit(wellKnown); position++) {
    const name = keyAt(wellKnown, position);
    if (wellKnown[name] === symbol) return `Symbol.${name}`;
  }
  return undefined;
}

/** SymbolDescriptiveString. */
export function symbolText(symbol) {
  return `Symbol(${descriptionOf(symbol) ?? ""})`;
}

function thisSymbol(value) {
  return typeof value === "symbol" ? value : slot(requireClass(value, SYMBOL), 0);
}

function registry() {
  return getState(SYMBOL_REGISTRY) ?? setState(SYMBOL_REGISTRY, create(OBJECT, null));
}

/** Undefined if `Symbol.for` has not been asked for it. */
export function registeredSymbol(key) {
  return getState(SYMBOL_REGISTRY)?.[key];
}

export function isRegistered(symbol) {
  return registeredSymbol(symbolDescription(symbol)) === symbol;
}

function Symbol(description = undefined) {
  "own this";
  if (new.target !== undefined) throw typeError("% is not a constructor", "Symbol");
  return newSymbol(description === undefined ? undefined : `${description}`);
}

linkConstructor(Symbol, symbolPrototype);
defineGlobals({ Symbol });
defineConstants(Symbol, wellKnown);

defineMembers(Symbol, {
  for(key) {
    key = `${key}`;
    return (registry()[key] ??= newSymbol(key));
  },
  keyFor(symbol) {
    if (typeof symbol !== "symbol") throw typeError("% is not a symbol", symbol);
    return isRegistered(symbol) ? symbolDescription(symbol) : undefined;
  },
});

defineMembers(symbolPrototype, {
  toString() {
    return symbolText(thisSymbol(this));
  },
  valueOf() {
    return thisSymbol(this);
  },
  get description() {
    return descriptionOf(thisSymbol(this));
  },
  [SYMBOL_TO_PRIMITIVE](_hint) {
    return thisSymbol(this);
  },
});
putOwn(symbolPrototype, SYMBOL_TO_PRIMITIVE, CONFIGURABLE, symbolPrototype[SYMBOL_TO_PRIMITIVE]);
defineTag(symbolPrototype, "Symbol");
