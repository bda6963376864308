// Each comparison as a value and as either way of a jump, which no script case has all of.

/**
 * @param {any} a
 * @param {any} b
 */
function compare(a, b) {
  let text = [a < b, a <= b, a > b, a >= b, a == b].map(Number).join("");
  if (a <= b) text += "a";
  if (a > b) text += "b";
  if (a >= b) text += "c";
  if (a == b) text += "d";
  if (a != b) text += "e";
  if (a <= 1) text += "f";
  if (a >= 1) text += "g";
  if (a == 1) text += "h";
  if (a != 1) text += "i";
  if (a === null) text += "j";
  if (a !== null) text += "k";
  if (a === false) text += "l";
  if (a !== false) text += "m";
  return text;
}

const values = [0, 1, 1.5, NaN, "1", "b", null, false];
for (const a of values) console.log(values.map((b) => compare(a, b)).join(" "));
