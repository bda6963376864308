// A greenhouse controller: each channel filters a sensor, and a state machine acts on the result.

const STEPS = 40_000;

/** A repeatable source of numbers from 0 up to 1. */
class Noise {
  #state = 2463534242;

  next() {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) / 2 ** 32;
  }
}

class Reading {
  static taken = 0;

  /** @param {number} time @param {number} value */
  constructor(time, value) {
    this.time = time;
    this.value = value;
    Reading.taken++;
  }
}

class Temperature extends Reading {
  static MIN = -40;
  static MAX = 85;

  get valid() {
    return this.value >= Temperature.MIN && this.value <= Temperature.MAX;
  }
}

class Filter {
  #output = 0;

  get output() {
    return this.#output;
  }

  /** @param {number} sample */
  update(sample) {
    return (this.#output = sample);
  }
}

class LowPass extends Filter {
  #weight;

  /** @param {number} weight The share that a new sample has in the output. */
  constructor(weight) {
    super();
    this.#weight = weight;
  }

  /** @param {number} sample */
  update(sample) {
    return super.update(this.output + this.#weight * (sample - this.output));
  }
}

class MovingAverage extends Filter {
  #samples = [0, 0, 0, 0];
  #next = 0;

  /** @param {number} sample */
  update(sample) {
    this.#samples[this.#next++ % this.#samples.length] = sample;
    let sum = 0;
    for (const each of this.#samples) sum += each;
    return super.update(sum / this.#samples.length);
  }
}

class StateMachine {
  #state = "idle";
  /** @type {Map<string, number>} How often each state was entered. */
  entries = new Map();

  get state() {
    return this.#state;
  }

  set state(state) {
    if (state === this.#state) return;
    this.#state = state;
    this.entries.set(state, (this.entries.get(state) ?? 0) + 1);
  }
}

class Thermostat extends StateMachine {
  static #POWER = new Map(Object.entries({ idle: 0, heating: 0.9, cooling: -0.7, fault: 0 }));
  #filters = [new MovingAverage(), new LowPass(0.25)];

  /** @param {number} target */
  constructor(target) {
    super();
    this.target = target;
  }

  get power() {
    return Thermostat.#POWER.get(this.state) ?? 0;
  }

  /** @param {number} value */
  #smooth(value) {
    for (const filter of this.#filters) value = filter.update(value);
    return value;
  }

  /** @param {Reading} reading */
  accept(reading) {
    if (!(reading instanceof Temperature && reading.valid)) {
      this.state = "fault";
      return;
    }
    const error = this.#smooth(reading.value) - this.target;
    if (Math.abs(error) > 1.5) this.state = error < 0 ? "heating" : "cooling";
    else if (Math.abs(error) < 0.5 || this.state === "fault") this.state = "idle";
  }
}

const noise = new Noise();
/** @type {Map<string, { air: number, thermostat: Thermostat }>} */
const zones = new Map();
for (const [name, target] of Object.entries({ seedlings: 24, orchids: 21, ferns: 17, cellar: 9 })) {
  zones.set(name, { air: 15, thermostat: new Thermostat(target) });
}

for (let time = 0; time < STEPS; time++) {
  for (const zone of zones.values()) {
    zone.air += zone.thermostat.power + (15 - zone.air) * 0.02;
    const measured = noise.next() < 0.002 ? 1000 : zone.air + noise.next() - 0.5;
    zone.thermostat.accept(new Temperature(time, measured));
  }
}

if (Reading.taken !== STEPS * zones.size) throw new Error("a reading was lost");
for (const [name, { air, thermostat }] of zones) {
  if (Math.abs(air - thermostat.target) > 10) throw new Error(`${name} is out of control`);
  const entries = [...thermostat.entries].map(([state, count]) => `${state} ${count}`);
  console.log(`${name}: ${air.toFixed(3)}, ${entries.join(", ")}`);
}
