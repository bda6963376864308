const hex = (text) => Array.from(text, (char) => char.codePointAt(0).toString(16)).join(" ");
const samples = [
  "",
  "ab\u00e9\u00a0",
  "\u1e9b\u0323",
  "\u212b\u0958\u0344",
  "\u0301a\u0315\u0300\u05ae\u0300\u0323b",
  "\uac01\u1100\u1161\u11a8\u11a8",
  "\ufb01\u3300\u{1d400}\u{2f800}",
  "\u{11099}\u{110ba}\ud800\u0301",
  "\u0b47\u0300\u0b3e\u0b47\u0b3e",
];
for (const text of samples) {
  console.log(["NFC", "NFD", "NFKC", "NFKD"].map((form) => hex(text.normalize(form))).join(" | "));
}
console.log("\ufdfa".normalize("NFKD").length, "e\u0301".normalize() === "\u00e9");
console.log("\u212b".localeCompare("A\u030a"), "\u00e9".localeCompare("f"));
try {
  "a".normalize("nfc");
} catch (error) {
  console.log(error.name);
}
