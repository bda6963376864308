// The methods of strings that hand their work to a pattern, if they are given one.

import {
  SYMBOL_MATCH,
  SYMBOL_MATCH_ALL,
  SYMBOL_REPLACE,
  SYMBOL_SEARCH,
  SYMBOL_SPLIT,
  append,
  call,
  isObject,
  stringPrototype,
  substring,
} from "mote:natives";
import { defineMembers } from "../../support/define.js";
import {
  findBetween,
  indexOfText,
  isLiteral,
  replacementFor,
  toReplacer,
  toSplitLimit,
} from "../../support/text.js";
import { typeError } from "../errors.js";
import { createRegExp, hasFlag, isRegExp } from "../regexp.js";
import { requireThis } from "../string.js";

function methodOf(pattern, symbol, self) {
  requireThis(self);
  return isObject(pattern) ? pattern[symbol] : undefined;
}

function delegate(self, pattern, symbol, flags) {
  const method = methodOf(pattern, symbol, self);
  if (method != null) return call(method, pattern, self);
  const text = `${self}`;
  return createRegExp(pattern, flags)[symbol](text);
}

function requireGlobal(self, pattern) {
  "rare";
  requireThis(self);
  if (isRegExp(pattern) && !hasFlag(`${pattern.flags}`, "g")) {
    throw typeError("The RegExp must have the g flag");
  }
}

function replace(self, pattern, replacement, all) {
  const method = methodOf(pattern, SYMBOL_REPLACE, self);
  if (method != null) return call(method, pattern, self, replacement);
  const text = `${self}`;
  const part = `${pattern}`;
  const replacer = toReplacer(replacement);
  const literal = isLiteral(replacer);
  let result = "";
  let copied = 0;
  for (let at = 0; (at = indexOfText(text, part, at)) >= 0; at += part.length || 1) {
    result += substring(text, copied, at);
    result += literal ? replacer : replacementFor(replacer, [part], at, text, undefined);
    copied = at + part.length;
    if (!all) break;
  }
  return result + substring(text, copied, text.length);
}

function split(text, part, limit) {
  const pieces = [];
  const width = part.length;
  const last = text.length - width;
  if (width === 0) {
    for (let index = 0; index < last && index < limit; index++) append(pieces, text[index]);
    return pieces;
  }
  let start = 0;
  for (let end; start <= last && (end = findBetween(text, part, start, last)) >= 0;) {
    append(pieces, substring(text, start, end));
    if (pieces.length === limit) return pieces;
    start = end + width;
  }
  append(pieces, substring(text, start, text.length));
  return pieces;
}

defineMembers(stringPrototype, {
  match(pattern) {
    return delegate(this, pattern, SYMBOL_MATCH, "");
  },
  matchAll(pattern) {
    requireGlobal(this, pattern);
    return delegate(this, pattern, SYMBOL_MATCH_ALL, "g");
  },
  replace(pattern, replacement) {
    "shortcut replace";
    return replace(this, pattern, replacement, false);
  },
  replaceAll(pattern, replacement) {
    requireGlobal(this, pattern);
    return replace(this, pattern, replacement, true);
  },
  search(pattern) {
    return delegate(this, pattern, SYMBOL_SEARCH, "");
  },
  split(separator, limit) {
    "shortcut split";
    const method = methodOf(separator, SYMBOL_SPLIT, this);
    if (method != null) return call(method, separator, this, limit);
    const text = `${this}`;
    limit = toSplitLimit(limit);
    const part = `${separator}`;
    if (limit === 0) return [];
    return separator === undefined ? [text] : split(text, part, limit);
  },
});
