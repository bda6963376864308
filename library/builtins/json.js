// The JSON object.

import {
  ENUMERABLE,
  OBJECT,
  RAW_JSON,
  classOf,
  create,
  isObject,
  isSpace,
  objectPrototype,
  preventExtensions,
  putOwn,
  unitAt,
} from "mote:natives";
import { defineGlobals, defineMembers, defineTag } from "../support/define.js";
import { SyntaxError } from "./errors.js";
import { parse, parseAndRevive } from "./json/parse.js";
import { stringify } from "./json/stringify.js";

const JSON = create(OBJECT, objectPrototype);
defineMembers(JSON, {
  isRawJSON(value) {
    return classOf(value) === RAW_JSON;
  },
  parse(text, reviver) {
    return typeof reviver === "function" ? parseAndRevive(`${text}`, reviver) : parse(`${text}`);
  },
  rawJSON(text) {
    text = `${text}`;
    if (
      isObject(parse(text)) ||
      isSpace(unitAt(text, 0)) ||
      isSpace(unitAt(text, text.length - 1))
    ) {
      throw new SyntaxError("Raw JSON must be a primitive with no space around it");
    }
    const raw = create(RAW_JSON, null);
    putOwn(raw, "rawJSON", ENUMERABLE, text);
    preventExtensions(raw);
    return raw;
  },
  stringify(value, replacer, space) {
    return stringify(value, replacer, space);
  },
});
defineTag(JSON, "JSON");
defineGlobals({ JSON });
