const show = (...values) => console.log(JSON.stringify(values));

show("Hello, World".toUpperCase(), "Hello, World".toLowerCase(), "".toLowerCase());
show("straße ÿµ ﬃ ŉ".toUpperCase(), "İÀǅ".toLowerCase(), "𐐀\ud801".toLowerCase());
show(["Σ", "ΑΣ", "ΑΣΑ", "Α.Σ.", "ΑΣ'Α", "𝒢Σ", "ΑΣ𝒢", "ΣΣ Σ"].map((word) => word.toLowerCase()));
// A pair lies across each place where the text might be cut.
const pairs = `a${"𐐨".repeat(300)}`;
show(pairs.toUpperCase() === `A${"𐐀".repeat(300)}`);
