const show = (...values) => console.log(JSON.stringify(values));
function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

let calls = [];
class Logged extends RegExp {
  exec(text) {
    calls.push(`${this.flags}@${this.lastIndex}`);
    return super.exec(text);
  }
}
function trace(action) {
  calls = [];
  show(action(), calls);
}
trace(() => "a1b".replace(new Logged("(\\d)", "g"), "<$1>"));
trace(() => "a1b".split(new Logged("(\\d)")));
trace(() => "ab".match(new Logged("", "g")));
trace(() => "ab".search(new Logged("b")));

const own = /a/;
own.exec = () => null;
show(own.test("a"), "a".replace(own, "b"));

const { exec } = RegExp.prototype;
RegExp.prototype.exec = function (text) {
  calls.push(text);
  return exec.call(this, text);
};
trace(() => [/a/.test("1"), "2".replace(/a/, ""), "3".split(/a/), "4".match(/a/g)]);
RegExp.prototype.exec = () => 1;
show(attempt(() => /a/.test("a")));
