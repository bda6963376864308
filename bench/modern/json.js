// A device reports telemetry as JSON, and now and then saves and reloads its configuration.

const REPORTS = 12_000;
const REPORTS_PER_SAVE = 8;

/**
 * @typedef {{ sensor: string, value: number, unit: string, ok: boolean }} Reading
 * @typedef {object} Report
 * @property {string} device
 * @property {number} sequence
 * @property {number} time In milliseconds since 1970.
 * @property {{ latitude: number, longitude: number } | null} position
 * @property {Reading[]} readings
 * @property {number[]} vibration
 * @property {string} [note]
 */

const SENSORS = [
  { sensor: "temperature", unit: "°C", scale: 100 },
  { sensor: "humidity", unit: "%", scale: 10 },
  { sensor: "pressure", unit: "Pa", scale: 1 },
  { sensor: "battery", unit: "V", scale: 1000 },
];
const NOTES = ['door "B" was opened', "restarted:\n\twatchdog", "C:\\logs is 90% full", "Δp → 0"];

let seed = 42;

/** A repeatable whole number below the limit. @param {number} limit */
function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

/** @param {number} sequence @returns {Report} */
function measure(sequence) {
  const position = { latitude: 51 + random(1e5) / 1e5, longitude: -random(1e5) / 1e5 };
  return {
    device: `pump-${sequence % 16}`,
    sequence,
    time: 1_700_000_000_000 + sequence * 250,
    position: sequence % 4 === 0 ? null : position,
    readings: SENSORS.map(({ sensor, unit, scale }) => {
      return { sensor, value: random(4000) / scale, unit, ok: random(20) > 0 };
    }),
    vibration: Array.from({ length: 12 }, () => random(2048) - 1024),
    note: sequence % 5 === 0 ? NOTES[random(NOTES.length)] : undefined,
  };
}

/** One number that depends on every part of a report. @param {Report} report */
function digest({ device, sequence, time, position, readings, vibration, note = "" }) {
  let sum = device.length + sequence + (time % 1000) + note.length;
  if (position) sum += position.latitude + position.longitude;
  for (const { value, unit, ok } of readings) sum += ok ? value : unit.length;
  for (const sample of vibration) sum += sample;
  return sum;
}

let configuration = {
  version: 0,
  name: "Pump house, north wall",
  network: {
    wifi: { ssid: "works", password: "correct horse", channels: [1, 6, 11] },
    broker: { host: "broker.example", port: 8883, tls: true, topics: ["pumps/+/set", "time"] },
    proxy: null,
  },
  alarms: SENSORS.map(({ sensor }, index) => ({ sensor, low: index - 0.5, high: 40 * index + 35 })),
  schedule: ["mon", "tue", "wed", "thu", "fri"].map((day) => ({ day, from: "06:30", to: "18:00" })),
};

/** Changes the configuration, and reads it back from its saved form. @returns {string} That form. */
function saveAndReload() {
  configuration.version++;
  configuration.alarms[random(SENSORS.length)].high += 0.25;
  const saved = JSON.stringify(configuration, null, 2);
  configuration = JSON.parse(saved);
  return saved;
}

let [sent, saved, total] = [0, 0, 0];
for (let sequence = 0; sequence < REPORTS; sequence++) {
  const report = measure(sequence);
  const text = JSON.stringify(report);
  const received = digest(JSON.parse(text));
  if (received !== digest(report)) throw new Error(`report ${sequence} changed on the way`);
  sent += text.length;
  total += received;
  if (sequence % REPORTS_PER_SAVE === 0) saved += saveAndReload().length;
}

if (configuration.version !== REPORTS / REPORTS_PER_SAVE) throw new Error("a save was lost");
console.log(`${sent} characters sent, and ${saved} saved`);
console.log(`the digests add up to ${total.toFixed(3)}`);
console.log(JSON.stringify(measure(REPORTS)));
console.log(JSON.stringify(configuration, (key, value) => (key === "password" ? "***" : value)));
