// `JSON.rawJSON`.

import {
  ENUMERABLE,
  RAW_JSON,
  classOf,
  create,
  isObject,
  isSpace,
  preventExtensions,
  putOwn,
  unitAt,
} from "mote:natives";
import { SyntaxError } from "../builtins/errors.js";
import { JSON } from "../builtins/json.js";
import { parse } from "../builtins/json/parse.js";
import { defineMembers } from "../support/define.js";

defineMembers(JSON, {
  isRawJSON(value) {
    return classOf(value) === RAW_JSON;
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
});
