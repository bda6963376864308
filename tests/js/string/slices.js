const show = (...values) => console.log(JSON.stringify(values));
function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

const text = "abcdef";
for (const [start, end] of [[1, 3], [3, 1], [-2], [-9, 9], [NaN, 2.9], ["2", null], []]) {
  show(text.slice(start, end), text.substring(start, end), text.substr(start, end));
}
show(text.at(-1), text.at(6), text.charAt(6), text.charCodeAt(1.5), "a😀".codePointAt(1));
show("7".padStart(3, "0"), "7".padEnd(6, "ab"), "7".padStart(2, "xyz"), "7".padEnd(4, ""));
show("ab".repeat(3), "ab".repeat(0), "".repeat(2 ** 40), text.concat(1, [2, 3]));
show([-1, Infinity, 2 ** 40].map((count) => attempt(() => "ab".repeat(count))));
show("\ufeff a\u2028".trim(), " a ".trimStart(), " a ".trimEnd(), "\u180e".trim().length);
show([..."a😀\ud800"]);
show("a".localeCompare("b"), "b".localeCompare("a"), "a".localeCompare("a"));
