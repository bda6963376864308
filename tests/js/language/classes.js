let serial = 0;
class Shape {
  id = ++serial;
  ["com" + "puted"] = () => this.id;
  static count = 0;
  static { this.label = `${this.name}s`; }
  constructor(kind) {
    this.kind = `${kind} by ${new.target.name}`;
    Shape.count++;
  }
  get area() { return 0; }
  set area(value) { this.given = value; }
  describe() { return this.kind; }
  static make() { return new this("made"); }
}
class Square extends Shape {
  side = 2;
  constructor() {
    const start = () => super("square");
    start();
    super.area = 4;
  }
  describe() { return `${super.describe()}, ${super.area}`; }
  static make() { return super.make(); }
}
class Tile extends Square {}
const tile = Tile.make();
console.log(tile.describe(), tile.computed(), Object.keys(tile).join(), Shape.count, Tile.label);
for (const broken of [
  () => Shape(),
  () => new (class extends Shape { constructor() {} })(),
  () => new (class extends Shape { constructor() { super(); super(); } })(),
  () => new (class extends Shape { constructor() { return 1; } })(),
  () => class extends 1 {},
]) {
  try {
    broken();
  } catch (error) {
    console.log(error.name);
  }
}
const symbol = Symbol("s");
const named = { __proto__: { up: 1 }, [symbol]() {}, arrow: () => {}, [1 + 1]: class {}, get up() { return super.up + 1; } };
console.log(named[symbol].name, named.arrow.name, named[2].name, named.up);
