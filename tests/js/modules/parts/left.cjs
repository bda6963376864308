exports.early = 1;
exports.seen = require("./right.cjs").keys;
Object.defineProperty(exports, "late", { value: 2, enumerable: true });
