const text = "aÉσЖ漢ひ٣5 _😀𝐀";
for (const pattern of [/\p{L}/gu, /\p{Lu}/gu, /\P{L}/gu, /[\p{Nd}_]/gu, /\p{Script=Greek}/gu]) {
  console.log(text.match(pattern).join("|"));
}
console.log(/\p{scx=Ogam}/u.test("\u1680"), /\p{Dash}/u.test("—"), /\p{L}/.test("p{L}"));
console.log(/\P{Lu}/iu.test("A"), /\P{Lu}/iv.test("A"));

for (const name of ["Lt", "gc=Sc", "sc=Hira", "Emoji_Presentation", "space", "lu", "Greek"]) {
  try {
    console.log(name, `${text}ǅ€`.match(new RegExp(`\\p{${name}}`, "u"))[0]);
  } catch (error) {
    console.log(name, error.name);
  }
}

console.log(new RegExp("(?<℘·>a)").exec("a").groups["℘·"]);
for (const name of ["·", "a²", "\u0345"]) {
  try {
    new RegExp(`(?<${name}>a)`);
  } catch (error) {
    console.log(error.name);
  }
}
