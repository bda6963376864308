function attempt(work) {
  try {
    return work();
  } catch (error) {
    return error.name;
  }
}

const encoder = new TextEncoder();
const bytes = encoder.encode("\ufeffaé€😀\ud800");
console.log(bytes.join(" "), encoder.encodeInto("a😀€", new Uint8Array(7)));
console.log(escape(new TextDecoder().decode(bytes.buffer)));
console.log(
  escape(new TextDecoder(" UTF8", { ignoreBOM: true }).decode(new DataView(bytes.buffer, 0, 5))),
);

const stream = new TextDecoder();
console.log(
  Array.from(bytes, (byte) => stream.decode(Uint8Array.of(byte), { stream: true })).join("|"),
);
const bad = Uint8Array.of(0xc0, 0x80, 0xed, 0xa0, 0x80, 0xf0, 0x9f, 0x41, 0xf4, 0x90, 0xe2, 0x82);
console.log(
  escape(stream.decode(bad)),
  attempt(() => new TextDecoder("utf-8", { fatal: true }).decode(bad)),
);
console.log(
  attempt(() => new TextDecoder("klingon")),
  attempt(() => stream.decode("text")),
);

console.log(["", "a", "ab", "ab\xff", "€"].map((text) => attempt(() => btoa(text))));
console.log(
  ["YQ==", " Y W\nI ", "YWL/", "Y", "YQ=", "Y*==", "YQ==YQ=="].map((text) =>
    attempt(() => atob(text)),
  ),
);
