// Generators. For `yield*`, a generator yields an iteration, and is left suspended until that is over.

import {
  CONFIGURABLE,
  GENERATOR,
  RECORD,
  RESUME_NEXT,
  RESUME_RETURN,
  RESUME_THROW,
  SYMBOL_ITERATOR,
  call,
  classOf,
  create,
  generatorFunctionPrototype,
  generatorPrototype,
  isSuspended,
  putOwn,
  resume,
  setPrototype,
  setSlot,
  slot,
} from "mote:natives";
import { TypeError } from "../builtins/errors.js";
import { GENERATOR_KIND, functionFromText } from "../builtins/function.js";
import { iteratorPrototype, iteratorResult } from "../builtins/iterators.js";
import { requireClass } from "../support/checks.js";
import { defineMembers, defineTag } from "../support/define.js";
import { prototypeFromConstructor } from "../support/objects.js";
import { defineFunctionKind } from "./function-kinds.js";
import { closeIteration, openIterator, requireResult } from "./iteration.js";

// A generator's slots.
/** Its coroutine while it is suspended, and otherwise RUNNING or ENDED. */
const STATE = 0;
/** The iteration of the `yield*` that it is in. */
const INNER = 1;

const RUNNING = null;
const ENDED = undefined;

export function newGenerator(coroutine, callee) {
  return create(
    GENERATOR,
    prototypeFromConstructor(callee, generatorPrototype),
    coroutine,
    undefined,
  );
}

export function delegate(iterable) {
  return openIterator(iterable, iterable?.[SYMBOL_ITERATOR]);
}

function advance(generator, mode, value) {
  if (classOf(generator) !== GENERATOR) requireClass(generator, GENERATOR);
  const coroutine = slot(generator, STATE);
  if (coroutine === RUNNING) throw new TypeError("Generator is already running");
  if (coroutine === ENDED) {
    if (mode === RESUME_THROW) throw value;
    return iteratorResult(mode === RESUME_RETURN ? value : undefined, true);
  }
  setSlot(generator, STATE, RUNNING);
  try {
    for (let inner = slot(generator, INNER); ; mode = RESUME_NEXT, value = undefined) {
      if (inner !== undefined) {
        try {
          const result = forward(inner, mode, value);
          if (!result.done) return result;
          value = result.value;
          if (mode === RESUME_THROW) mode = RESUME_NEXT;
        } catch (error) {
          mode = RESUME_THROW;
          value = error;
        }
        setSlot(generator, INNER, undefined);
      }
      inner = resume(coroutine, mode, value);
      if (classOf(inner) !== RECORD) return iteratorResult(inner, !isSuspended(coroutine));
      setSlot(generator, INNER, inner);
    }
  } finally {
    setSlot(generator, STATE, isSuspended(coroutine) ? coroutine : ENDED);
  }
}

/** Passes a request on to the iterator of a `yield*`, and gives its result. */
function forward(iteration, mode, value) {
  const iterator = slot(iteration, 0);
  if (mode === RESUME_NEXT) return requireResult(call(slot(iteration, 1), iterator, value));
  const method = mode === RESUME_THROW ? iterator.throw : iterator.return;
  if (method != null) return requireResult(call(method, iterator, value));
  if (mode === RESUME_RETURN) return iteratorResult(value, true);
  closeIteration(iteration);
  throw new TypeError("The iterator does not provide a 'throw' method");
}

function GeneratorFunction(_body) {
  "own this";
  return functionFromText(GENERATOR_KIND, new.target, arguments);
}

defineFunctionKind(GeneratorFunction, generatorFunctionPrototype);
putOwn(generatorFunctionPrototype, "prototype", CONFIGURABLE, generatorPrototype);
putOwn(generatorPrototype, "constructor", CONFIGURABLE, generatorFunctionPrototype);
setPrototype(generatorPrototype, iteratorPrototype);
defineTag(generatorPrototype, "Generator");
defineMembers(generatorPrototype, {
  next(value) {
    return advance(this, RESUME_NEXT, value);
  },
  return(value) {
    return advance(this, RESUME_RETURN, value);
  },
  throw(error) {
    return advance(this, RESUME_THROW, error);
  },
});
