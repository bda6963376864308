const bytes = Uint8Array.fromHex("fbFF00e9");
console.log(
  bytes.toHex(),
  bytes.toBase64(),
  bytes.toBase64({ alphabet: "base64url", omitPadding: true }),
);
console.log(Uint8Array.fromBase64("AQID BA", { lastChunkHandling: "stop-before-partial" }).join());
console.log(bytes.setFromBase64("AQIDBAUG"), bytes.setFromHex("09"), bytes.join());
