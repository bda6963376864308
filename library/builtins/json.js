// The JSON object.

import { OBJECT, create, objectPrototype } from "mote:natives";
import { defineGlobals, defineMembers, defineTag } from "../support/define.js";
import { parse, parseAndRevive } from "./json/parse.js";
import { stringify } from "./json/stringify.js";

export const JSON = create(OBJECT, objectPrototype);
defineMembers(JSON, {
  parse(text, reviver) {
    return typeof reviver === "function" ? parseAndRevive(`${text}`, reviver) : parse(`${text}`);
  },
  stringify(value, replacer, space) {
    "shortcut stringify";
    return stringify(value, replacer, space);
  },
});
defineTag(JSON, "JSON");
defineGlobals({ JSON });
