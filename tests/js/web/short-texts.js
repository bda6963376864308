// The engine encodes and decodes a short, valid text by itself.
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
for (const length of [0, 1, 1020, 1021, 1024, 1025]) {
  for (const end of ["", "é", "😀"]) {
    const text = "x".repeat(length) + end;
    if (decoder.decode(encoder.encode(text)) !== text) console.log("changed", length, end);
  }
}
const units = (text) => Array.from(text, (it) => it.codePointAt(0).toString(16)).join(" ");
const decode = (...bytes) => units(decoder.decode(Uint8Array.of(0, ...bytes, 0).subarray(1, -1)));
console.log(`${encoder.encode("a\ud800é")}`, encoder.encode("ab").buffer.byteLength);
console.log([decode(0xef, 0xbb, 0xbf, 65), decode(0xed, 0xa0, 0x80), decode(65, 0xc3)].join());
console.log(decoder.decode(Uint16Array.of(0x6261, 0x6463)));

// A stream's last piece goes on from the one before, and ends it.
decoder.decode(Uint8Array.of(0xc3), { stream: true });
console.log(decode(65), decode(65));
