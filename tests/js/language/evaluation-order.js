// An operand keeps the value that it had when it was read.
(function (a, list) {
  console.log(a + (a = 10), a, a++ + a++, (a += a *= 2));
  let i = 0;
  list[i++] = i++;
  list[i] = i = 7;
  console.log(list.join(), i);
  let x = 1, y = 2;
  for (let n = 0; n < 3; n++) {
    const old = x;
    x = y;
    y = old + y;
  }
  console.log(x, y);
  let step = 0;
  try {
    step = 1;
    step = null.missing;
  } catch {
    console.log(step);
  }
  var { a, b } = (a = { a: 1, b: 2 });
  console.log(a, b);
})(1, []);

const seen = [];
const note = (value) => (seen.push(value), value);
const key = { toString: () => note("key") };
const object = { key: 1, get method() { return note("get"), () => {}; } };
// The specification converts the key once for each of these, where V8 does it twice.
object[key] += 1;
object[key]++;
object.method(note("argument"));
console.log(seen.join(), object.key);
