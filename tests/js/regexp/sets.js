console.log("Straße 12 αβγ".match(/[\p{L}--[a-z]]/gv).join(""));
console.log("a1é٣".match(/[\p{ASCII}&&[\p{L}\d]]/gv).join(""));
console.log("abcabxa".match(/[\q{ab|abc|x}a]/gv), /^[\q{|ab}]$/v.test(""));
console.log(/(?<=([\q{ab|xab}]))c/v.exec("xabc")[1], /^[\q{ab|a}]b$/v.test("ab"));
console.log("AB Cd k K".match(/[[\q{ab|cd}a-z]--\q{CD}--[^K]]/giv));
console.log(
  "9\ufe0f\u20e38\ufe0f\u20e3".replace(/[\p{Emoji_Keycap_Sequence}--\q{9\ufe0f\u20e3}]/v, "!")
    .length,
);
console.log(
  "😀😀".split(/(?:)/v).length,
  "😀".replace(/(?:)/gv, "-"),
  /./v.unicodeSets,
  /./v.unicode,
);

for (const source of ["[[a-f]--[aeiou]]+", "[^[^b-d]]+", "[a&&b--c]", "[^\\q{ab}]", "[(]"]) {
  try {
    console.log(new RegExp(source, "v").exec("abcdef")[0]);
  } catch (error) {
    console.log(error.name);
  }
}
