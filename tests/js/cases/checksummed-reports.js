// A thermostat for a simulated room. It smooths a noisy sensor, switches a heater with
// hysteresis, and frames each change with a checksum, as it would for a serial line.

const TARGET = 21;
const BAND = 0.4;

class MovingAverage {
  constructor(size) {
    this.samples = new Float32Array(size);
    this.count = 0;
  }

  add(sample) {
    const { samples } = this;
    samples[this.count++ % samples.length] = sample;
    let sum = 0;
    for (const value of samples) sum += value;
    return sum / Math.min(this.count, samples.length);
  }
}

function crc16(text) {
  let crc = 0xffff;
  for (let index = 0; index < text.length; index++) {
    crc ^= text.charCodeAt(index) << 8;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0);
  }
  return (crc & 0xffff).toString(16).padStart(4, "0");
}

function* room(heater) {
  for (let celsius = 19, noise = 1; ; celsius += heater.on ? 0.25 : -0.15) {
    noise = (noise * 75) % 65537;
    yield celsius + (noise / 65537 - 0.5) * 0.6;
  }
}

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function control(minutes) {
  const heater = { on: false };
  const sensor = room(heater);
  const average = new MovingAverage(4);

  for (let minute = 0; minute < minutes; minute++) {
    const celsius = average.add(sensor.next().value);
    const wanted = celsius < TARGET + (heater.on ? BAND : -BAND);
    if (wanted !== heater.on) {
      heater.on = wanted;
      const report = JSON.stringify({ minute, celsius: +celsius.toFixed(1), heating: wanted });
      console.log(`${report}*${crc16(report)}`);
    }
    await sleep(5);
  }
}

control(60);
