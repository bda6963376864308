import "./parts/after-slow.mjs";
import "./parts/counter.mjs";
import "./parts/quick.mjs";

console.log("main");
