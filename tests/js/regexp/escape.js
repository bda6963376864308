const show = (...values) => console.log(JSON.stringify(values));
function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

show(
  RegExp.escape("a.b*c/1"),
  RegExp.escape("_1 -\n\u2028😀\ud800é"),
  attempt(() => RegExp.escape(1)),
);
