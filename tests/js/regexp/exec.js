const show = (...values) => console.log(JSON.stringify(values));
function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

const match = /(\d+)-(x)?(?<unit>[a-z]+)/.exec("is 12-mv");
show(match, Object.keys(match), match.index, match.input, match.groups);
show(Object.getPrototypeOf(match.groups), /a/.exec("a").groups);
const global = /a/g;
for (let round = 0; round < 3; round++) show(global.exec("aba")?.index, global.lastIndex);
const sticky = /a/y;
show(sticky.test("ab"), sticky.lastIndex, sticky.test("ab"), sticky.lastIndex);
global.lastIndex = { valueOf: () => 1 };
show(global.exec("aba").index);
global.lastIndex = -3;
show(
  global.exec("aba").index,
  attempt(() => Object.freeze(/a/g).test("a")),
  Object.freeze(/a/).test("a"),
);
show(
  "a1b22".match(/\d+/g),
  "a".match(/\d/g),
  "😀".match(/(?:)/gu),
  "😀".match(/(?:)/g),
  "ab".search(/b/),
);
show([..."a1b22".matchAll(/[a-z](\d+)/g)].map((each) => [each.index, each[1]]));
show("aab".replace(/a/y, "x"), "baa".replace(/a/y, "x"), "aaba".replace(/a/gy, "x"));
sticky.lastIndex = 1;
show("bab".replace(sticky, "x"), sticky.lastIndex, "aab".match(/a/gy), "ba".search(/a/y));
