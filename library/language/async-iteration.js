// The async iterator protocol. Compiled code does the awaiting, between one helper and the next.
//
// An async iteration is a RECORD of the iterator and its `next`.

import {
  HOLE,
  OBJECT,
  RECORD,
  SYMBOL_ASYNC_ITERATOR,
  SYMBOL_ITERATOR,
  apply,
  call,
  create,
  objectPrototype,
  slot,
} from "mote:natives";
import { iteratorResult } from "../builtins/iterators.js";
import { defineMembers } from "../support/define.js";
import {
  abandonIteration,
  closeIteration,
  openIterator,
  refuseThrow,
  requireResult,
} from "./iteration.js";

const ITERATOR = 0;
const NEXT = 1;

export const asyncIteratorPrototype = create(OBJECT, objectPrototype);

defineMembers(asyncIteratorPrototype, {
  [SYMBOL_ASYNC_ITERATOR]() {
    return this;
  },
});

export function openAsyncIteration(iterable, method = iterable?.[SYMBOL_ASYNC_ITERATOR]) {
  if (method != null) return openIterator(iterable, method);
  return asyncFromSync(openIterator(iterable, iterable?.[SYMBOL_ITERATOR]));
}

/** CreateAsyncFromSyncIterator, for an iteration that is a RECORD. */
function asyncFromSync(iteration) {
  const iterator = create(RECORD, adapter, slot(iteration, ITERATOR), slot(iteration, NEXT));
  return create(RECORD, null, iterator, adapter.next);
}

export function requestNext(iteration) {
  return call(slot(iteration, NEXT), slot(iteration, ITERATOR));
}

export function requestReturn(iteration) {
  const iterator = slot(iteration, ITERATOR);
  const close = iterator.return;
  return close == null ? HOLE : call(close, iterator);
}

export function resultValue(result) {
  return requireResult(result).done ? HOLE : result.value;
}

/** Any method of %AsyncFromSyncIteratorPrototype%. `values` has its argument, if there is one. */
async function adapt(iteration, name, values) {
  const iterator = slot(iteration, ITERATOR);
  const method = name === "next" ? slot(iteration, NEXT) : iterator[name];
  if (method == null) {
    if (name === "return") return iteratorResult(values.length ? values[0] : undefined, true);
    if (name === "throw") {
      closeIteration(iteration);
      refuseThrow();
    }
  }
  const result = requireResult(apply(method, iterator, values));
  const done = !!result.done;
  const value = result.value;
  try {
    return iteratorResult(await value, done);
  } catch (error) {
    if (!done && name !== "return") abandonIteration(iteration);
    throw error;
  }
}

/** No program sees it. What inherits from it has the slots of the synchronous iteration. */
const adapter = {
  next(...values) {
    return adapt(this, "next", values);
  },
  return(...values) {
    return adapt(this, "return", values);
  },
  throw(...values) {
    return adapt(this, "throw", values);
  },
};
