// The JSON object.

import { OBJECT, create, objectPrototype } from "mote:natives";
import { defineGlobals, defineMembers, defineTag } from "../support/define.js";
import { parse, revive } from "./json/parse.js";
import { stringify } from "./json/stringify.js";

const JSON = create(OBJECT, objectPrototype);
defineMembers(JSON, {
  parse(text, reviver) {
    const value = parse(`${text}`);
    return typeof reviver === "function" ? revive({ "": value }, "", reviver) : value;
  },
  stringify(value, replacer, space) {
    return stringify(value, replacer, space);
  },
});
defineTag(JSON, "JSON");
defineGlobals({ JSON });
