const show = (...values) => console.log(JSON.stringify(values));
function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

show(String(), String(undefined), String(12.5), String(Symbol("s")), typeof new String("a"));
class Label extends String {}
show(new Label("ab").length, new Label("ab") instanceof Label, new Label("ab").valueOf());
show(String.fromCharCode(), String.fromCharCode(65), String.fromCharCode(0x10041, "66", 0x3a3));
show(String.fromCodePoint(0x1f600, 97), String.raw`a\n${1}b${2}`);
show([-1, 1.5, 0x110000, NaN].map((point) => attempt(() => String.fromCodePoint(point))));
show(
  attempt(() => new String(Symbol())),
  attempt(() => String.prototype.trim.call(null)),
);
show(String.length, "".concat.length, "".indexOf.length, "".slice.length, "".trimLeft.name);
