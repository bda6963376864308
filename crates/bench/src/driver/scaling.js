// Runs before each script of bench/js, after a line that declares COUNT and GARBAGE.

let hasChecked = false;

/** Live memory is known only after a collection, which a small run may need some garbage to cause. */
globalThis.atPeak = () => {
  for (let made = 0; made < GARBAGE; made += 1024) "-".repeat(1024);
};

globalThis.check = (isRight) => {
  if (!isRight) throw new Error("the result is wrong");
  if (hasChecked) return;
  hasChecked = true;
  console.log("checked");
  atPeak();
};
