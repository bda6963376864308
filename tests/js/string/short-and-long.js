// Short strings take a native path, and long ones do not.
for (const padding of ["", "-".repeat(300)]) {
  for (const text of ["", " ", ",", " A,b@[`{z,, ", "\u00a0É,ß\n", "\ufeffΑΣ,σ\u2028"]) {
    const padded = text.replace(",", `,${padding}`);
    const results = [padded.trim(), padded.toLowerCase(), padded.toUpperCase(), padded.split(",")];
    const edges = (part) => `${+padded.startsWith(part)}${+padded.endsWith(part)}`;
    console.log(
      JSON.stringify(results).replace(/-+/g, "-"),
      [padded, " A", ", ", "σ\u2028", ""].map(edges).join(),
    );
  }
}
