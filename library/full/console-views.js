// How the console shows the rarer classes of object. builtins/console/views.js says what a view holds.

import {
  BOOLEAN,
  DATA_VIEW,
  HOLE,
  MAP_ITERATOR,
  NUMBER,
  RECORD,
  SET_ITERATOR,
  STRING,
  SYMBOL,
  WEAK_MAP,
  WEAK_SET,
  append,
  create,
  slot,
} from "mote:natives";
import { BUFFER, OFFSET, currentLength } from "../builtins/buffers/array-buffer.js";
import { YIELDS, step } from "../builtins/collections/collection.js";
import { showPrimitive } from "../builtins/console/primitives.js";
import { MOST_ITEMS, noteRemainder, tagOf, viewers } from "../builtins/console/views.js";
import { ENTRIES } from "../builtins/iterators.js";

export function defineBoxViewer(kind, name) {
  viewers[kind] = (box, view) => {
    const { constructor } = view;
    const subclass = constructor === name ? "" : ` (${constructor ?? "null prototype"})`;
    view.base = `[${name}${subclass}: ${showPrimitive(slot(box, 0), 0)}]${tagOf(view, constructor)}`;
  };
}

/** Shows what is left of an iterator, through a copy of it. */
function viewIterator(iterator, view, name) {
  const yields = slot(iterator, YIELDS);
  view.open = `[${name} ${yields === ENTRIES ? "Entries" : "Iterator"}] {`;
  view.entries = (pieces, show) => {
    const copy = create(
      RECORD,
      null,
      slot(iterator, 0),
      slot(iterator, 1),
      slot(iterator, 2),
      yields,
    );
    let count = 0;
    for (let value; (value = step(copy)) !== HOLE;) {
      if (count++ >= MOST_ITEMS) continue;
      append(pieces, yields === ENTRIES ? `[ ${show(value[0])}, ${show(value[1])} ]` : show(value));
    }
    noteRemainder(pieces, count - MOST_ITEMS);
  };
}

defineBoxViewer(STRING, "String");
defineBoxViewer(NUMBER, "Number");
defineBoxViewer(BOOLEAN, "Boolean");
defineBoxViewer(SYMBOL, "Symbol");

viewers[MAP_ITERATOR] = (iterator, view) => viewIterator(iterator, view, "Map");
viewers[SET_ITERATOR] = (iterator, view) => viewIterator(iterator, view, "Set");

viewers[WEAK_MAP] = viewers[WEAK_SET] = (_, view) => {
  view.entries = (pieces) => append(pieces, "<items unknown>");
};

viewers[DATA_VIEW] = (dataView, view) => {
  view.entries = (pieces, show) => {
    append(pieces, `byteLength: ${currentLength(dataView)}`);
    append(pieces, `byteOffset: ${slot(dataView, OFFSET)}`);
    append(pieces, `buffer: ${show(slot(dataView, BUFFER))}`);
  };
};
