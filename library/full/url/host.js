// A URL's host: a domain, an IPv4 or IPv6 address, or opaque text. Invalid ones give undefined.

import { append, fromCodePoint, numberToRadix, readInteger, substring } from "mote:natives";
import { floor } from "../../builtins/math.js";
import { toLowerCase } from "../../builtins/string/case.js";
import { pointAt, readHex } from "../../support/text.js";
import {
  after,
  before,
  from,
  has,
  percentDecode,
  percentEncode,
  replace,
  split,
} from "./percent.js";

const FORBIDDEN = "\0\t\n\r #/:<>?@[\\]^|";
const PUNYCODE_DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789";
/** Four times what DNS allows. Punycode is quadratic. */
const LONGEST_LABEL = 255;

/** NaN unless it is all digits. No digits are zero. */
export function readDigits(text, radix) {
  for (let at = 0; at < text.length; at++) if (readHex(text, at, 1) >>> 0 >= radix) return NaN;
  return text ? readInteger(text, radix) : 0;
}

function readIpv4Part(text) {
  if (text[0] !== "0") return text ? readDigits(text, 10) : NaN;
  return text[1] === "x" ? readDigits(from(text, 2), 16) : readDigits(text, 8);
}

function readIpv4(parts) {
  let address = 0;
  for (let index = 0; index < parts.length; index++) {
    const part = readIpv4Part(parts[index]);
    const range = index === parts.length - 1 ? 256 ** (4 - index) : 256;
    if (index > 3 || !(part < range)) return undefined;
    address = address * range + part;
  }
  return address;
}

function ipv4Text(address) {
  return `${address >>> 24}.${(address >> 16) & 255}.${(address >> 8) & 255}.${address & 255}`;
}

/** The 16-bit pieces on one side of a `::`. */
function readPieces(text, isLast) {
  const pieces = [];
  const parts = text ? split(text, ":") : [];
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index];
    const address = readIpv4(split(part, "."));
    if (isLast && index === parts.length - 1 && ipv4Text(address) === part) {
      append(pieces, address >>> 16);
      append(pieces, address & 0xffff);
    } else {
      const piece = readHex(part, 0, part.length);
      if (!part || part.length > 4 || piece < 0) return undefined;
      append(pieces, piece);
    }
  }
  return pieces;
}

function parseIpv6(text) {
  const isShortened = has(text, "::");
  const pieces = readPieces(before(text, "::"), !isShortened);
  const tail = readPieces(from(after(text, "::"), 1), true);
  const missing = pieces && tail && 8 - pieces.length - tail.length;
  if (isShortened ? !(missing > 0) : missing !== 0) return undefined;
  for (let index = -missing; index < tail.length; index++)
    append(pieces, index < 0 ? 0 : tail[index]);

  let gapEnd = 0,
    longest = 1;
  for (let index = 0, zeros = 0; index < 8; index++) {
    zeros = pieces[index] ? 0 : zeros + 1;
    if (zeros <= longest) continue;
    longest = zeros;
    gapEnd = index + 1;
  }
  let result = "";
  for (let index = 0; index < 8; index++) {
    if (index === gapEnd - longest) {
      result += index ? ":" : "::";
      index = gapEnd - 1;
    } else {
      result += numberToRadix(pieces[index], 16) + (index < 7 ? ":" : "");
    }
  }
  return `[${result}]`;
}

/** RFC 3492's variable-length integer. */
function punycodeNumber(number, bias) {
  let text = "";
  for (let place = 36 - bias; ; place += 36) {
    const threshold = place < 1 ? 1 : place > 26 ? 26 : place;
    if (number < threshold) return text + PUNYCODE_DIGITS[number];
    number -= threshold;
    text += PUNYCODE_DIGITS[threshold + (number % (36 - threshold))];
    number = floor(number / (36 - threshold));
  }
}

function adaptBias(delta, count, isFirst) {
  delta = floor(delta / (isFirst ? 700 : 2));
  delta += floor(delta / count);
  let bias = 0;
  for (; delta > 455; bias += 36) delta = floor(delta / 35);
  return bias + floor((36 * delta) / (delta + 38));
}

function toAscii(label) {
  const points = [];
  let text = "";
  for (let at = 0; at < label.length; at++) {
    const point = pointAt(label, at);
    append(points, point);
    if (point < 0x80) text += fromCodePoint(point);
    else if (point > 0xffff) at++;
  }
  const basic = text.length;
  if (basic === points.length) return label;
  if (points.length > LONGEST_LABEL) return undefined;
  if (basic) text += "-";
  for (let done = basic, least = 0x80, delta = 0, bias = 72; done < points.length; delta++) {
    let point = Infinity;
    for (let at = 0; at < points.length; at++)
      if (points[at] >= least && points[at] < point) point = points[at];
    delta += (point - least) * (done + 1);
    for (let at = 0; at < points.length; at++) {
      if (points[at] < point) delta++;
      if (points[at] !== point) continue;
      text += punycodeNumber(delta, bias);
      bias = adaptBias(delta, done + 1, done++ === basic);
      delta = 0;
    }
    least = point + 1;
  }
  return `xn--${text}`;
}

export function parseHost(text, isSpecial) {
  const last = text.length - 1;
  if (text[0] === "[") return text[last] === "]" ? parseIpv6(substring(text, 1, last)) : undefined;
  if (!isSpecial)
    return replace(text, FORBIDDEN, "") === text ? percentEncode(text, "") : undefined;

  text = replace(toLowerCase(percentDecode(text)), "\u3002\uff0e\uff61", ".");
  const labels = split(text, ".");
  let domain = "";
  for (let index = 0; index < labels.length; index++) {
    const label = toAscii(labels[index]);
    if (label === undefined) return undefined;
    domain += index ? `.${label}` : label;
  }
  if (!domain || has(text, "\ufffd") || percentEncode(domain, `${FORBIDDEN}%`) !== domain)
    return undefined;

  if (labels.length > 1 && !labels[labels.length - 1]) labels.length--;
  const ending = labels[labels.length - 1];
  if (!ending || !(readDigits(ending, 10) >= 0 || readIpv4Part(ending) >= 0)) return domain;
  const address = readIpv4(labels);
  return address === undefined ? undefined : ipv4Text(address);
}
