// A building's sensors publish through an event emitter, and a pipeline of rules raises alerts.

const BATCHES = 6_000;
const BATCH_SIZE = 16;

/**
 * @typedef {{ room: string, kind: string, value: number, tags: string[] }} Sample
 * @typedef {{ name: string, severity: number, test: (sample: Sample) => boolean }} Rule
 * @typedef {(...details: any[]) => void} Listener
 */

/** A repeatable source of whole numbers below a limit. */
const createRandom = (seed = 1) => {
  return (limit = 100) => (seed = (seed * 16807) % 2147483647) % limit;
};

const createEmitter = () => {
  /** @type {Record<string, Listener[]>} */
  const listeners = {};
  /** @type {(event: string, listener: Listener) => () => void} Returns what unsubscribes. */
  const on = (event, listener) => {
    listeners[event] = [...(listeners[event] ?? []), listener];
    return () => (listeners[event] = listeners[event].filter((other) => other !== listener));
  };
  /** @type {(event: string, listener: Listener) => void} */
  const once = (event, listener) => {
    const off = on(event, (...details) => {
      off();
      listener(...details);
    });
  };
  /** @type {(event: string, ...details: any[]) => void} */
  const emit = (event, ...details) => listeners[event]?.forEach((listener) => listener(...details));
  return { on, once, emit };
};

/** @type {(...stages: ((input: any) => any)[]) => (input: any) => any} */
const pipe =
  (...stages) =>
  (input) =>
    stages.reduce((value, stage) => stage(value), input);

/** @type {(kind: string, range: { min?: number, max?: number }, severity?: number) => Rule} */
const outside = (kind, { min = -Infinity, max = Infinity }, severity = 1) => ({
  name: `${kind} out of range`,
  severity,
  test: ({ kind: actual, value }) => actual === kind && (value < min || value > max),
});

/** @type {(tag: string, rule: Rule) => Rule} */
const onlyWhen = (tag, { name, test, ...rest }) => ({
  ...rest,
  name: `${name} (${tag})`,
  test: (sample) => sample.tags.includes(tag) && test(sample),
});

const ROOMS = ["lobby", "lab", "office", "store", "plant"];
const KINDS = ["heat", "damp", "noise"];
/** @type {Record<string, [gain: number, offset: number]>} */
const CALIBRATION = { heat: [0.5, -5], damp: [1, 0], noise: [1.25, 10] };
const RULES = [
  outside("heat", { min: 0, max: 40 }, 2),
  outside("damp", { max: 90 }),
  onlyWhen("night", outside("noise", { max: 100 }, 3)),
];

/** @type {(sample: Sample) => Sample} */
const calibrate = (sample) => {
  const [gain, offset] = CALIBRATION[sample.kind];
  return { ...sample, value: sample.value * gain + offset };
};

/** @type {(sample: Sample) => { room: string, severity: number, text: string }[]} */
const judge = (sample) =>
  RULES.filter(({ test }) => test(sample)).map(({ name, severity }) => ({
    room: sample.room,
    severity,
    text: `${sample.room}: ${name} at ${Math.round(sample.value)}`,
  }));

const findAlerts = pipe(
  (/** @type {Sample[]} */ samples) => samples.filter(({ tags }) => !tags.includes("test")),
  (/** @type {Sample[]} */ samples) => samples.map(calibrate),
  (/** @type {Sample[]} */ samples) => samples.flatMap(judge),
  (/** @type {{ severity: number }[]} */ alerts) => alerts.sort((a, b) => b.severity - a.severity),
);

const random = createRandom();
const { on, once, emit } = createEmitter();
const scores = Object.fromEntries(ROOMS.map((room) => [room, 0]));
let [raised, characters, worst] = [0, 0, 0];

on("batch", (samples) =>
  findAlerts(samples).forEach((/** @type {object} */ a) => emit("alert", a)),
);
on("alert", ({ room, severity }) => (scores[room] += severity));
on("alert", ({ severity, text }) => {
  raised += severity;
  characters += text.length;
});

for (let batch = 0; batch < BATCHES; batch++) {
  const shift = batch % 3 === 0 ? ["night"] : [];
  const samples = Array.from({ length: BATCH_SIZE }, () => ({
    room: ROOMS[random(ROOMS.length)],
    kind: KINDS[random(KINDS.length)],
    value: random(),
    tags: random(10) === 0 ? [...shift, "test"] : shift,
  }));
  if (batch % 10 === 0) once("alert", ({ severity }) => (worst += severity));
  emit("batch", samples);
}

const total = Object.values(scores).reduce((sum, score) => sum + score, 0);
if (total !== raised) throw new Error(`the rooms scored ${total}, not ${raised}`);
Object.entries(scores).forEach(([room, score]) => console.log(`${room}: ${score}`));
console.log(`${characters} characters of alerts, and the sampled ones scored ${worst}`);
