// Reads [pattern, flags, subject's units, index] cases as JSON, and answers each with its
// captures' ranges, null for no match, or "error".
const cases = JSON.parse(require("fs").readFileSync(0, "utf8"));

function answer([pattern, flags, units, index]) {
  let regexp;
  try {
    regexp = new RegExp(pattern, flags.replace("y", "") + "dy");
  } catch {
    return "error";
  }
  // V8's own search also tries the middle of a surrogate pair, so step as the specification does.
  const subject = String.fromCharCode(...units);
  const isPair = (at) => regexp.unicode && subject.codePointAt(at) > 0xffff;
  for (let at = isPair(index - 1) ? index - 1 : index; at <= units.length; at += isPair(at) ? 2 : 1) {
    regexp.lastIndex = at;
    const match = regexp.exec(subject);
    if (match || flags.includes("y")) return match && match.indices;
  }
  return null;
}

console.log(JSON.stringify(cases.map(answer)));
