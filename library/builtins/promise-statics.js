// The functions of the Promise constructor.

import { append, apply, call } from "mote:natives";
import { requireFunction, requireObject } from "../support/checks.js";
import { defineMembers } from "../support/define.js";
import { iterate } from "../support/iterate.js";
import { aggregate } from "./errors.js";
import { Promise, anonymous, newCapability, toPromise } from "./promise.js";

/** Runs `start`, and rejects the capability's promise with whatever that throws. */
function guard(capability, start) {
  try {
    start();
  } catch (error) {
    call(capability.reject, undefined, error);
  }
  return capability.promise;
}

/**
 * Calls `subscribe(promise, record, capability)` for each item. Once each has called its `record`
 * with a result, `finish(results, capability)` is called.
 */
function combine(constructor, iterable, subscribe, finish) {
  const capability = newCapability(constructor);
  return guard(capability, () => {
    const resolve = requireFunction(constructor.resolve);
    const results = [];
    let remaining = 1;
    iterate(iterable, (item, index) => {
      append(results, undefined);
      const promise = call(resolve, constructor, item);
      remaining++;
      const record = anonymous((result) => {
        if (index < 0) return undefined;
        results[index] = result;
        index = -1;
        return --remaining === 0 ? finish(results, capability, false) : undefined;
      });
      subscribe(promise, record, capability);
    });
    if (--remaining === 0) finish(results, capability, true);
  });
}

function resolveWithAll(results, capability) {
  return call(capability.resolve, undefined, results);
}

function rejectWithAll(errors, capability, isGuarded) {
  "rare";
  if (isGuarded) throw aggregate(errors);
  return call(capability.reject, undefined, aggregate(errors));
}

defineMembers(Promise, {
  resolve(value) {
    return toPromise(requireObject(this), value);
  },
  reject(reason) {
    const capability = newCapability(this);
    call(capability.reject, undefined, reason);
    return capability.promise;
  },
  withResolvers() {
    return newCapability(this);
  },
  try(callback, ...values) {
    "rare";
    const capability = newCapability(this);
    let settle = capability.resolve;
    let result;
    try {
      result = apply(callback, undefined, values);
    } catch (error) {
      settle = capability.reject;
      result = error;
    }
    settle(result);
    return capability.promise;
  },
  all(iterable) {
    const subscribe = (promise, record, capability) => promise.then(record, capability.reject);
    return combine(this, iterable, subscribe, resolveWithAll);
  },
  allSettled(iterable) {
    const subscribe = (promise, record) =>
      promise.then(
        (value) => record({ status: "fulfilled", value }),
        (reason) => record({ status: "rejected", reason }),
      );
    return combine(this, iterable, subscribe, resolveWithAll);
  },
  any(iterable) {
    "rare";
    const subscribe = (promise, record, capability) => promise.then(capability.resolve, record);
    return combine(this, iterable, subscribe, rejectWithAll);
  },
  race(iterable) {
    const subscribe = (promise, _record, capability) =>
      promise.then(capability.resolve, capability.reject);
    return combine(this, iterable, subscribe, () => {});
  },
});
