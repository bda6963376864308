console.log((255).toString(16), (-255.5).toString(2), (0.1).toString(3), (1e21).toString(10));
console.log(
  (1.005).toFixed(2),
  (-1.5).toFixed(),
  (1e21).toFixed(2),
  NaN.toFixed(1),
  (-0).toFixed(1),
);
console.log((12345).toExponential(), (12345).toExponential(1), (0).toExponential(2));
console.log(
  (123.456).toPrecision(4),
  (1e-7).toPrecision(2),
  (1.5).toPrecision(),
  NaN.toPrecision(0),
);
for (const attempt of [
  () => (1).toString(1),
  () => (1).toString(37),
  () => NaN.toFixed(101),
  () => (1).toExponential(-1),
  () => (1).toPrecision(0),
  () => Number.prototype.valueOf.call("1"),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.name);
  }
}
