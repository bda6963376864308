const bytes = new TextEncoder().encode("aé€😀");
console.log(bytes, new TextDecoder(" UTF8 ").decode(bytes), new TextDecoder().decode(bytes.subarray(0, 4)));
const original = { list: [1, new Date(0)], map: new Map([["k", bytes.slice(0, 2)]]) };
original.self = original;
console.log(structuredClone(original));
console.log(JSON.parse('{"a":[1,{"b":2}],"c":3}', (key, value) => (key === "c" ? undefined : value)));
console.log(Map.groupBy([1, 2, 3], (number) => number % 2), Object.groupBy("aba", (letter) => letter));
