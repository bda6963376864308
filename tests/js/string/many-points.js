for (const [first, count] of [[32, 200], [0, 2500], [0xfc00, 2500]]) {
  const points = Array.from({ length: count }, (_, index) => first + index);
  const text = String.fromCodePoint(...points);
  const units = String.fromCharCode(...points);
  console.log(text.length, text.codePointAt(text.length - 2), text.codePointAt(1024));
  console.log(units.length, points.every((point, at) => units.charCodeAt(at) === (point & 0xffff)));
}
console.log(String.fromCodePoint(-0, "65", 66.0, { valueOf: () => 0x1f600 }) === "\0AB😀");
