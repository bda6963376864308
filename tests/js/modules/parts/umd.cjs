(function (root, factory) {
  if (typeof define === "function" && define.amd) define(factory);
  else if (typeof module === "object") module.exports = factory();
  else root.umd = factory();
})(this, function () {
  console.log("umd runs");
  return { twice: (n) => 2 * n };
});
