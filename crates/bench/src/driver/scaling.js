// Runs before each script of bench/js, after a line that declares COUNT.

let hasChecked = false;

globalThis.check = (isRight) => {
  if (!isRight) throw new Error("the result is wrong");
  if (!hasChecked) console.log("checked");
  hasChecked = true;
};
