import Analog from "embedded:io/analog";
import Digital from "embedded:io/digital";
import PWM from "embedded:io/pwm";
import { refused, sleep, time } from "./support.js";

const { Input, InputPullUp, InputPullDown, Output, Rising, Falling } = Digital;

for (const pin of [undefined, -1, 1.5, "D1", NaN, 65535]) {
  refused(() => new Digital({ pin, mode: Input }));
}
refused(() => new Digital({ pin: 1 }));
refused(() => new Digital({ pin: 1, mode: 6 }));
refused(() => new Digital({ pin: 1, mode: Output, initialValue: 2 }));
refused(() => new Digital({ pin: 1, mode: Input, onReadable() {} }));
refused(() => new Digital({ pin: 1, mode: Input, edge: 0, onReadable() {} }));

const idle = [Input, InputPullUp, InputPullDown].map(
  (mode) => new Digital({ pin: 20 + mode, mode }),
);
console.log(idle.map((input) => input.read()));
refused(() => idle[0].write(1));
const output = new Digital({ pin: 65534, mode: Output, edge: "ignored" });
refused(() => output.read());
refused(() => output.write(2));
refused(() => output.write());

function onReadable() {
  console.log(time(), this.target, this.read());
  if (this.target === "once") this.close();
}
new Digital({ pin: 1, mode: Input, edge: Rising, target: "rising", onReadable });
new Digital({ pin: 2, mode: Input, edge: Falling, target: "falling", onReadable });
new Digital({ pin: 3, mode: Input, edge: Rising + Falling, target: "both", onReadable });
new Digital({ pin: 4, mode: Input, edge: Rising + Falling, target: "once", onReadable });
const button = { pin: 5, mode: InputPullUp, activeLow: true, edge: Rising, target: "pressed" };
new Digital({ ...button, onReadable });

const fine = new Analog({ pin: 6, resolution: 16 });
const coarse = new Analog({ pin: 7, resolution: 8 });
console.log(fine.resolution, fine.read(), coarse.resolution, coarse.read());
refused(() => new Analog({ pin: 8, resolution: 0 }));

const pwm = new PWM({ pin: 8 });
console.log(pwm.resolution, pwm.hz, new PWM({ pin: 9, hz: 50.5 }).hz);
pwm.write(1023);
for (const duty of [1024, -1, 0.5]) refused(() => pwm.write(duty));
refused(() => new PWM({ pin: 10, hz: 0 }));

await sleep(2000);
console.log(fine.read());
