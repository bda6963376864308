// A gateway uploads pages of readings over a lossy link, through a queue that retries.

const SESSIONS = 400;
const PAGES = 12;
const PAGE_SIZE = 8;
const ATTEMPTS = 4;

/** @typedef {{ id: number, payload: number }} Upload */

const counts = { sent: 0, lost: 0, abandoned: 0, closed: 0 };

class LinkError extends Error {}

/** Repeatable whole numbers, for ever. @param {number} seed @returns {Generator<number, never>} */
function* randomNumbers(seed) {
  for (;;) yield (seed = (seed * 16807) % 2147483647);
}

/** @param {number} start @param {number} end */
function* range(start, end) {
  for (let index = start; index < end; index++) yield index;
}

const luck = randomNumbers(7);

/** Answers a little later with a receipt, or loses one upload in eight. @param {Upload} upload */
function transmit({ id, payload }) {
  counts.sent++;
  return Promise.resolve().then(() => {
    if (luck.next().value % 8 === 0) throw new LinkError(`upload ${id} was lost`);
    return { id, receipt: payload % 251 };
  });
}

/** Lets other work run. @param {number} turns */
async function backOff(turns) {
  for (let turn = 0; turn < turns; turn++) await Promise.resolve();
}

/** @template T @param {() => Promise<T>} action @returns {Promise<T>} */
async function withRetries(action) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await action();
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      counts.lost++;
      if (attempt === ATTEMPTS) throw error;
      await backOff(2 ** attempt);
    }
  }
}

/** Runs at most so many tasks at once, in the order in which they came. */
class Queue {
  /** @type {((value?: unknown) => void)[]} */
  waiting = [];

  /** @param {number} places */
  constructor(places) {
    this.places = places;
  }

  /** @template T @param {() => Promise<T>} task @returns {Promise<T>} */
  async run(task) {
    if (this.places > 0) this.places--;
    else await new Promise((resolve) => this.waiting.push(resolve));
    try {
      return await task();
    } finally {
      const wake = this.waiting.shift();
      if (wake) wake();
      else this.places++;
    }
  }
}

/** Reads a session's log. @param {number} session @returns {AsyncGenerator<Upload[]>} */
async function* readPages(session) {
  try {
    for (const page of range(0, PAGES)) {
      await backOff(1);
      const first = (session * PAGES + page) * PAGE_SIZE;
      const uploads = [];
      for (const id of range(first, first + PAGE_SIZE)) uploads.push({ id, payload: id * 31 });
      yield uploads;
    }
  } finally {
    counts.closed++;
  }
}

/** @param {Queue} queue @param {number} session @returns {Promise<number>} The receipts' sum. */
async function upload(queue, session) {
  let sum = 0;
  for await (const page of readPages(session)) {
    const receipts = await Promise.all(
      page.map((item) =>
        queue
          .run(() => withRetries(() => transmit(item)))
          .then(({ receipt }) => receipt)
          .catch(() => {
            counts.abandoned++;
            return 0;
          }),
      ),
    );
    for (const receipt of receipts) sum += receipt;
  }
  return sum;
}

async function main() {
  const queue = new Queue(3);
  let total = 0;
  for (let session = 0; session < SESSIONS; session += 2) {
    const [even, odd] = await Promise.all([upload(queue, session), upload(queue, session + 1)]);
    total += even + odd;
  }
  const { sent, lost, abandoned, closed } = counts;
  if (sent - lost + abandoned !== SESSIONS * PAGES * PAGE_SIZE) throw new Error("uploads vanished");
  if (closed !== SESSIONS || queue.places !== 3) throw new Error("something was left open");
  console.log(`${sent} sent, ${lost} lost, ${abandoned} abandoned`);
  console.log(`the receipts add up to ${total}`);
}

main().catch((error) => console.log(`failed: ${error}`));
