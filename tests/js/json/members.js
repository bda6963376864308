const long = "k".repeat(1020);
const value = { 中: "é", 'q"': -0, n: NaN, s: "\n", t: [true, null, 1e21, , {}, []], u: undefined };
console.log(JSON.stringify(value), JSON.stringify([value, { u: undefined }], null, "→"));
console.log(JSON.stringify({ [long]: long, b: long + "four" }).replaceAll(long, "…"));
const shared = {};
console.log(JSON.stringify([[shared], shared, { shared }]));
console.log(JSON.stringify({ b: 1, 4294967294: 2, 2000000000: 3, 4294967295: 4, "-123456789": 5 }));
