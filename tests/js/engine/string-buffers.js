// Strings that share a growing buffer never see each other's additions.
let trunk = "x".repeat(100);
const branches = [];
for (let i = 0; i < 12; i++) {
  branches.push(trunk + "a" + i, i + "b" + trunk);
  trunk = i % 3 ? trunk + i : i + trunk;
}
console.log(branches.map((branch) => branch.replace(/x+/, (run) => `(${run.length})`)).join(" "));

let doubled = "ab".repeat(60);
for (let i = 0; i < 4; i++) doubled += doubled;
console.log(doubled === "ab".repeat(960));

let mixed = "";
for (let i = 0; i < 150; i++) mixed += i === 120 ? "→" : "é";
console.log(mixed.length, mixed.indexOf("→"), mixed.slice(118, 123), mixed.slice(0, 110) === "é".repeat(110));

const keyed = { [mixed.slice(0, 110)]: "wide key" };
console.log(keyed["é".repeat(110)], "abc".slice(1, 1) === "", !!"abc".slice(3));
