// Heats in proportion to how cold it is. It handles no errors: if the sensor fails, this process
// ends, which turns the heater off, and the supervisor starts another.

import PWM from "embedded:io/pwm";
import { Thermometer } from "./thermometer.ts";

const TARGET = 21;
/** This many degrees below the target, the heater is fully on. */
const BAND = 4;

const thermometer = new Thermometer({ data: 21, clock: 22 });
const heater = new PWM({ pin: 5, hz: 100 });
let latest: number | undefined;

function regulate(): void {
  const celsius = thermometer.read();
  const power = Math.min(Math.max((TARGET - celsius) / BAND, 0), 1);
  heater.write(Math.round(power * (2 ** heater.resolution - 1)));
  if (celsius !== latest) log(`${celsius.toFixed(1)} °C, heater at ${Math.round(power * 100)}%`);
  latest = celsius;
}

function log(text: string): void {
  console.log(`${Math.floor(performance.now() / 1000)} s: ${text}`);
}

log("starting");
regulate();
setInterval(regulate, 1000);
