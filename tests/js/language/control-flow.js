function through(how) {
  const trail = [];
  outer: for (let i = 0; i < 2; i++) {
    try {
      try {
        if (how === "break") break outer;
        if (how === "continue") continue outer;
        if (how === "return") return trail;
        if (how === "throw") throw "thrown";
      } finally {
        trail.push("inner");
      }
    } catch (error) {
      trail.push(error);
    } finally {
      trail.push("outer");
    }
    trail.push("after");
  }
  return trail;
}
for (const how of ["break", "continue", "return", "throw", "none"]) console.log(through(how).join());

function pick(n) {
  switch (n) {
    case 9: return "nine";
    case -1: case 0: case 1: return "small";
    default: n = "other";
    case 4: return n;
    case 5: case 6: case 7: case 9: return "middle";
  }
}
console.log([9, -1, -0, 4, 6, 8, 5.5, "5", NaN].map(pick).join());

const parent = { inherited: 1, shadowed: 1 };
const child = { __proto__: parent, b: 1, 1: 1, removed: 1, shadowed: 2 };
const keys = [];
for (const key in child) keys.push(key), delete child.removed;
for (const key in "ab") keys.push(key);
for (const key in null) keys.push(key);
block: { keys.push("in"); break block; }
console.log(keys.join());
