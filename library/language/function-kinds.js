// What generator functions and async functions inherit from.

import { CONFIGURABLE, functionPrototype, putOwn, setPrototype } from "mote:natives";
import { Function } from "../builtins/function.js";
import { defineTag } from "../support/define.js";

export function defineGeneratorKind(functionsPrototype, prototype, parent, tag) {
  putOwn(functionsPrototype, "prototype", CONFIGURABLE, prototype);
  putOwn(prototype, "constructor", CONFIGURABLE, functionsPrototype);
  setPrototype(prototype, parent);
  defineTag(prototype, tag);
}

export function defineFunctionKind(constructor, prototype) {
  setPrototype(constructor, Function);
  setPrototype(prototype, functionPrototype);
  putOwn(constructor, "prototype", 0, prototype);
  putOwn(prototype, "constructor", CONFIGURABLE, constructor);
  defineTag(prototype, constructor.name);
}
