const show = (...values) => console.log(JSON.stringify(values));
function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

show("a.b.c".replace(".", "-"), "a.b.c".replaceAll(".", "-"), "abc".replaceAll("", "_"));
show(
  "abc".replace("b", "[$&|$`|$'|$$|$1|$<x>|$]"),
  "abc".replace("x", "y"),
  "aaa".replaceAll("aa", "b"),
);
show("abab".replaceAll("b", (...values) => values.join(":")));
show("a,b,,".split(","), "a,b,c".split(",", 2), "abc".split(""), "abc".split("", 2));
show("".split(""), "".split(","), "abc".split(), "abc".split(undefined, 0), "a--b".split("--"));
show("abc".replace({ [Symbol.replace]: (...values) => values }, 1));
show(
  "a1".match("\\d")[0],
  "a1".search("\\d"),
  attempt(() => "a".replaceAll(/a/, "")),
);
