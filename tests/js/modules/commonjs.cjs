console.log(this === module.exports, exports === module.exports, require.main === module);
const left = require("./parts/left.cjs");
console.log(left, require("./parts/left.cjs") === left);
const later = () => require("./parts/umd.cjs");
console.log("not yet");
console.log(later().twice(4), require("./parts/data.json").list);
for (let attempt = 0; attempt < 2; attempt++) {
  try {
    require("./parts/throws.cjs");
  } catch (error) {
    console.log(error.message);
  }
}
try {
  require("./parts/absent.cjs");
} catch (error) {
  console.log(error.code);
}
((require) => console.log(require("shadowed")))((name) => name);
console.log(__filename.endsWith("/commonjs.cjs"), typeof __dirname);
if (left) return;
console.log("after return");
