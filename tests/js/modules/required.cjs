// What `require` gives of an ES module.
const counter = require("./parts/with-default.mjs");
console.log(Object.keys(counter), counter.__esModule, counter === require("./parts/with-default.mjs"));
counter.default();
console.log(counter.count, "__esModule" in require("./parts/without-default.mjs"));
console.log(require("./parts/chosen.mjs"));
import("./parts/with-default.mjs").then((namespace) => console.log(Object.keys(namespace), namespace.count));
