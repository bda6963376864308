// Compresses a log, whole and as a stream, and gets it back.
import { Deflate, deflate, gzip, inflate, ungzip } from "pako";

const lines = Array.from({ length: 2000 }, (_, n) => `${n},température,${(n * 7919) % 500}\n`);
const log = new TextEncoder().encode(lines.join(""));
const checksum = (bytes) => bytes.reduce((sum, byte) => (Math.imul(sum, 31) + byte) >>> 0, 0);

for (const level of [1, 6, 9]) {
  const packed = deflate(log, { level });
  console.log(level, packed.length, checksum(packed), checksum(inflate(packed)) === checksum(log));
}
console.log(new TextDecoder().decode(ungzip(gzip(lines[3] + lines[4]))));

const stream = new Deflate();
lines.forEach((line, index) => stream.push(line, index === lines.length - 1));
console.log(stream.result.length, checksum(stream.result));
try {
  inflate(stream.result.map((byte, index) => (index === 900 ? ~byte : byte)));
} catch (error) {
  console.log("damaged:", error.message ?? error);
}
