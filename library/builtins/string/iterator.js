// Iteration over a string's code points.

import {
  HOLE,
  OBJECT,
  STRING_ITERATOR,
  SYMBOL_ITERATOR,
  create,
  setSlot,
  slot,
  stringPrototype,
  substring,
  unitAt,
} from "mote:natives";
import { defineMembers, defineTag } from "../../support/define.js";
import { advance, isSurrogate } from "../../support/text.js";
import { defineNext, iteratorPrototype } from "../iterators.js";
import { thisText } from "../string.js";

const TEXT = 0;
const INDEX = 1;

function step(iterator) {
  const text = slot(iterator, TEXT);
  const start = slot(iterator, INDEX);
  if (start === text.length) return HOLE;
  const end = isSurrogate(unitAt(text, start)) ? advance(text, start, true) : start + 1;
  setSlot(iterator, INDEX, end);
  return substring(text, start, end);
}

const stringIteratorPrototype = create(OBJECT, iteratorPrototype);
defineNext(stringIteratorPrototype, STRING_ITERATOR, step);
defineTag(stringIteratorPrototype, "String Iterator");

defineMembers(stringPrototype, {
  [SYMBOL_ITERATOR]() {
    return create(STRING_ITERATOR, stringIteratorPrototype, thisText(this), 0);
  },
});
