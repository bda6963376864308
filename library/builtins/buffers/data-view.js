// DataView.

import {
  ARRAY_BUFFER,
  DATA_VIEW,
  FLOAT64_ARRAY,
  INT8_ARRAY,
  UINT8_CLAMPED_ARRAY,
  append,
  readView,
  slot,
  writeView,
} from "mote:natives";
import { requireClass, requireNew } from "../../support/checks.js";
import { toIndex } from "../../support/conversions.js";
import {
  defineGlobals,
  defineMembers,
  defineTag,
  knownName,
  linkConstructor,
} from "../../support/define.js";
import { prototypeFromConstructor } from "../../support/objects.js";
import { viewers } from "../console/views.js";
import {
  BUFFER,
  LENGTH,
  OFFSET,
  byteLengthOf,
  newView,
  refuseOffset,
  requireWithin,
} from "./array-buffer.js";
import { ELEMENT_NAMES } from "./elements.js";

const dataViewPrototype = {};

function DataView(buffer, byteOffset = undefined, byteLength = undefined) {
  "own this";
  requireNew(new.target, "DataView");
  const room = byteLengthOf(requireClass(buffer, ARRAY_BUFFER));
  const offset = toIndex(byteOffset);
  requireWithin(offset, room);
  const length = byteLength === undefined ? room - offset : toIndex(byteLength);
  requireWithin(offset + length, room);
  return newView(
    DATA_VIEW,
    prototypeFromConstructor(new.target, dataViewPrototype),
    buffer,
    offset,
    length,
  );
}

function viewSlot(view, index) {
  return slot(requireClass(view, DATA_VIEW), index);
}

function requireIndex(view, index) {
  requireClass(view, DATA_VIEW);
  return toIndex(index);
}

// Each access is tried as it comes, and only if that fails are its arguments checked and converted.
function defineAccess(kind, name) {
  defineMembers(dataViewPrototype, {
    [knownName(`get${name}`)](index, isLittleEndian = undefined) {
      return (
        readView(this, index, kind, isLittleEndian) ??
        readView(this, requireIndex(this, index), kind, isLittleEndian) ??
        refuseOffset()
      );
    },
    [knownName(`set${name}`)](index, value, isLittleEndian = undefined) {
      if (writeView(this, index, kind, isLittleEndian, value)) return;
      if (!writeView(this, requireIndex(this, index), kind, isLittleEndian, +value)) refuseOffset();
    },
  });
}

linkConstructor(DataView, dataViewPrototype);
defineTag(dataViewPrototype, "DataView");
defineGlobals({ DataView });

defineMembers(dataViewPrototype, {
  get buffer() {
    return viewSlot(this, BUFFER);
  },
  get byteLength() {
    return viewSlot(this, LENGTH);
  },
  get byteOffset() {
    return viewSlot(this, OFFSET);
  },
});

for (let kind = INT8_ARRAY; kind <= FLOAT64_ARRAY; kind++) {
  if (kind !== UINT8_CLAMPED_ARRAY) defineAccess(kind, ELEMENT_NAMES[kind - INT8_ARRAY]);
}

viewers[DATA_VIEW] = (dataView, view) => {
  view.entries = (pieces, show) => {
    append(pieces, `byteLength: ${slot(dataView, LENGTH)}`);
    append(pieces, `byteOffset: ${slot(dataView, OFFSET)}`);
    append(pieces, `buffer: ${show(slot(dataView, BUFFER))}`);
  };
};
