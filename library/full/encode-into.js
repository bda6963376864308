// TextEncoder's `encodeInto`.

import { fillBytes } from "../builtins/web/bytes.js";
import { encoderPrototype } from "../builtins/web/encoding.js";
import { defineMembers } from "../support/define.js";
import { encodeUtf8 } from "../support/utf8.js";

defineMembers(encoderPrototype, {
  encodeInto(text, bytes) {
    text = `${text}`;
    return fillBytes(bytes, (emit, room) => encodeUtf8(text, emit, room));
  },
});
