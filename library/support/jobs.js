// The microtask queue.
//
// A job is a RECORD whose first two slots are the next job and a function, which is called with the
// job. A list of jobs is a ring, held by its last job, so that two lists are joined in constant time.
// In the full profile the engine makes jobs too: see crates/js/src/natives/promises.rs.

import { FULL, HOLE, RECORD, create, runJob, setSlot, slot } from "mote:natives";
import { runReaction } from "../builtins/promise.js";
import { LAST_JOB, getState, setState } from "./state.js";

const NEXT = 0;
const RUN = 1;

/** Makes a new job into a list of one. */
export function ringOf(job) {
  setSlot(job, NEXT, job);
  return job;
}

/** The first list may be undefined, which is the empty one. */
export function joinRings(earlier, later) {
  if (earlier !== undefined) {
    const first = slot(earlier, NEXT);
    setSlot(earlier, NEXT, slot(later, NEXT));
    setSlot(later, NEXT, first);
  }
  return later;
}

export function enqueueRing(ring) {
  setState(LAST_JOB, joinRings(getState(LAST_JOB), ring));
}

export function enqueueJob(run) {
  enqueueRing(ringOf(create(RECORD, null, undefined, run)));
}

export function runJobs() {
  if (FULL) {
    while (runJob(runReaction) !== HOLE);
    return;
  }
  for (let last; (last = getState(LAST_JOB)) !== undefined;) {
    const job = slot(last, NEXT);
    if (job === last) setState(LAST_JOB, undefined);
    else setSlot(last, NEXT, slot(job, NEXT));
    slot(job, RUN)(job);
  }
}
