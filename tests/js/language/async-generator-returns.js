// `return` in an async generator awaits its operand, whatever the form of that.
const one = 1;
let two = 2;
const generators = {
  async *bare() { return; },
  async *plain() { return two; },
  async *compared() { return one < two; },
  async *either() { return one < two || two; },
  async *both() { return !two && two; },
  async *chosen() { return two ? one >= two : 0; },
};
let turn = 0;
for (const [name, start] of Object.entries(generators)) {
  start().next().then(({ value }) => console.log(name, value, turn));
}
(async () => { for (; turn < 9; turn++) await null; })();
