const show = (...values) => console.log(JSON.stringify(values));

show("a1b22".replace(/\d+/g, "#"), "a1b22".replace(/\d+/, ""), "abc".replace(/x/g, "y"));
show("abc".replace(/(?:)/g, "-"), "😀".replace(/(?:)/gu, "-"), " a ".replace(/^\s*|\s*$/g, ""));
show("abc".replace(/(b)(x)?/, "$2$1$01$10$3$0$00$"), "abc".replace(/(?<n>b)/, "$<n>$<m>$<n"));
show("abc".replace(/(?<n>b)(x)?/, (...values) => JSON.stringify(values)));
show("aaba".replace(/a/gy, "Ω"), "aΩa".replace(/Ω/, "-"), "a-b".replace(/-/g, "Ω"));
show("a1b2".replace(/\d/g, (digit) => "xx".replace(/x/g, digit)));
const moved = /a/g;
moved.lastIndex = 2;
show("aaa".replace(moved, "b"), moved.lastIndex);
