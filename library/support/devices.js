// The devices and channels that a process holds. It lives while it has any.

import { RECORD, create, setClaim, setSlot, slot, takeDeviceNews } from "mote:natives";
import { DEVICES, getState, setState } from "./state.js";

const NEXT = 0;
const RESOURCE = 1;
const ON_EVENT = 2;

/** Says whether the resource was free. Events that come close together share one call of `onEvent`. */
export function claim(resource, onEvent) {
  "rare";
  // A channel may be minus zero, which the kernel would take for a fault.
  if (!setClaim(resource | 0, true)) return false;
  setState(DEVICES, create(RECORD, null, getState(DEVICES), resource, onEvent));
  return true;
}

export function release(resource) {
  "rare";
  let before;
  for (let device = getState(DEVICES); device; before = device, device = slot(device, NEXT)) {
    if (slot(device, RESOURCE) !== resource) continue;
    if (before) setSlot(before, NEXT, slot(device, NEXT));
    else setState(DEVICES, slot(device, NEXT));
    return setClaim(resource | 0, false);
  }
}

/** Tells one device of its events, and says whether any had some. */
export function runDeviceNews() {
  let device = getState(DEVICES);
  const resource = device && takeDeviceNews();
  if (resource === undefined) return false;
  while (slot(device, RESOURCE) !== resource) device = slot(device, NEXT);
  slot(device, ON_EVENT)?.();
  return true;
}
