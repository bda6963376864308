// Framed packets cross a noisy serial line in chunks of any size, and are checked and decoded.
//
// A frame is: sync (1), type (1), sequence (2), length (2), the header's CRC-16 (2),
// the payload, and the payload's CRC-32 (4). A payload is a row of 8-byte samples.

const BURSTS = 1_000;
const FRAMES_PER_BURST = 10;
const SYNC = 0x7e;
const HEADER = 8;
const TRAILER = 4;
const SAMPLE = 8;
const MAX_SAMPLES = 16;
const MAX_FRAME = HEADER + MAX_SAMPLES * SAMPLE + TRAILER;

const CRC32_TABLE = new Uint32Array(256).map((_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** The CRC of Ethernet and zip, by table. @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = 0xffffffff;
  for (let i = 0; i < bytes.length; i++) crc = CRC32_TABLE[(crc ^ bytes[i]) & 0xff] ^ (crc >>> 8);
  return (crc ^ 0xffffffff) >>> 0;
}

/** CRC-16/CCITT-FALSE, a bit at a time. @param {Uint8Array} bytes */
function crc16(bytes) {
  let crc = 0xffff;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++)
      crc = (crc & 0x8000 ? (crc << 1) ^ 0x1021 : crc << 1) & 0xffff;
  }
  return crc;
}

let seed = 99;

/** A repeatable whole number below the limit. @param {number} limit */
function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

/** @param {number} type @param {number} sequence @param {number} samples */
function encode(type, sequence, samples) {
  const end = HEADER + samples * SAMPLE;
  const frame = new Uint8Array(end + TRAILER);
  const view = new DataView(frame.buffer);
  frame.set([SYNC, type]);
  view.setUint16(2, sequence);
  view.setUint16(4, samples * SAMPLE);
  view.setUint16(6, crc16(frame.subarray(0, 6)));
  for (let at = HEADER; at < end; at += SAMPLE) {
    view.setUint8(at, random(4));
    view.setInt8(at + 1, random(200) - 100);
    view.setInt16(at + 2, random(4096) - 2048, true);
    view.setFloat32(at + 4, random(1000) / 8, true);
  }
  view.setUint32(end, crc32(frame.subarray(HEADER, end)), true);
  return frame;
}

class Parser {
  buffer = new Uint8Array(2 * MAX_FRAME);
  view = new DataView(this.buffer.buffer);
  filled = 0;
  skipped = 0;

  /** @param {(type: number, payload: Uint8Array) => void} onPacket */
  constructor(onPacket) {
    this.onPacket = onPacket;
  }

  /** Takes the line's next bytes, of which there are at most MAX_FRAME. @param {Uint8Array} chunk */
  push(chunk) {
    const { buffer, view } = this;
    buffer.set(chunk, this.filled);
    this.filled += chunk.length;
    let at = 0;
    while (this.filled - at >= HEADER) {
      if (buffer[at] === SYNC && view.getUint16(at + 6) === crc16(buffer.subarray(at, at + 6))) {
        const end = at + HEADER + view.getUint16(at + 4);
        if (end + TRAILER > this.filled) break;
        const payload = buffer.subarray(at + HEADER, end);
        if (view.getUint32(end, true) === crc32(payload)) this.onPacket(buffer[at + 1], payload);
        else this.skipped += end + TRAILER - at;
        at = end + TRAILER;
      } else {
        at++;
        this.skipped++;
      }
    }
    buffer.copyWithin(0, at, this.filled);
    this.filled -= at;
  }
}

const sums = new Float64Array(4);
const packetsByType = new Uint32Array(3);
const parser = new Parser((type, payload) => {
  const view = new DataView(payload.buffer, payload.byteOffset, payload.byteLength);
  packetsByType[type]++;
  for (let at = 0; at < view.byteLength; at += SAMPLE) {
    const level = view.getInt16(at + 2, true) * view.getFloat32(at + 4, true);
    sums[view.getUint8(at)] += level + view.getInt8(at + 1);
  }
});

const digits = Uint8Array.from("123456789", (digit) => digit.charCodeAt(0));
if (crc32(digits) !== 0xcbf43926 || crc16(digits) !== 0x29b1) throw new Error("a CRC is wrong");

const line = new Uint8Array(FRAMES_PER_BURST * MAX_FRAME);
for (let burst = 0; burst < BURSTS; burst++) {
  let length = 0;
  for (let index = 0; index < FRAMES_PER_BURST; index++) {
    const frame = encode(random(3), burst * FRAMES_PER_BURST + index, 1 + random(MAX_SAMPLES));
    line.set(frame, length);
    length += frame.length;
  }
  line[random(length)] ^= 1 << random(8);
  for (let at = 0; at < length;) {
    const end = Math.min(at + 1 + random(64), length);
    parser.push(line.subarray(at, end));
    at = end;
  }
}

const received = packetsByType.reduce((sum, count) => sum + count);
if (received !== BURSTS * (FRAMES_PER_BURST - 1)) throw new Error("each burst must lose one frame");
console.log(`packets by type: ${packetsByType.join(", ")}; ${parser.skipped} bytes skipped`);
console.log(`sums by channel: ${sums.join(", ")}`);
