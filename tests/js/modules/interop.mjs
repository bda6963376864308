import left, { early, late } from "./parts/left.cjs";
import * as forwarded from "./parts/forwards.cjs";
import umd from "./parts/umd.cjs";
import data from "./parts/data.json" with { type: "json" };

console.log(left, early, late, umd.twice(2));
console.log(forwarded.default === left, forwarded.seen, "late" in forwarded);
console.log(Object.keys(data), data.list);
console.log(Object.getPrototypeOf(import.meta), import.meta.url.endsWith("/interop.mjs"));
