// Iteration over a string's code points.

import {
  OBJECT,
  STRING_ITERATOR,
  SYMBOL_ITERATOR,
  create,
  setSlot,
  slot,
  stringPrototype,
  substring,
} from "mote:natives";
import { requireClass } from "../../support/checks.js";
import { defineMembers, defineTag } from "../../support/define.js";
import { advance } from "../../support/text.js";
import { iteratorPrototype, iteratorResult } from "../iterators.js";
import { thisText } from "../string.js";

const TEXT = 0;
const INDEX = 1;

const stringIteratorPrototype = create(OBJECT, iteratorPrototype);
defineMembers(stringIteratorPrototype, {
  next() {
    const text = slot(requireClass(this, STRING_ITERATOR), TEXT);
    const start = slot(this, INDEX);
    if (start === text.length) return iteratorResult(undefined, true);
    const end = advance(text, start, true);
    setSlot(this, INDEX, end);
    return iteratorResult(substring(text, start, end), false);
  },
});
defineTag(stringIteratorPrototype, "String Iterator");

defineMembers(stringPrototype, {
  [SYMBOL_ITERATOR]() {
    return create(STRING_ITERATOR, stringIteratorPrototype, thisText(this), 0);
  },
});
