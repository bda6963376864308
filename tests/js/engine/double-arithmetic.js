// A chip with no hardware for doubles works these out in the routines of boards/intrinsics.
// The operands favour the edges: extreme exponents, near neighbours, and long runs of equal bits.

const ROUNDS = 1500;

let seed = 1;
function random() {
  seed ^= seed << 13;
  seed ^= seed >>> 17;
  seed ^= seed << 5;
  return seed >>> 1;
}

const words = new Int32Array(2);
const doubles = new Float64Array(words.buffer);

function pattern() {
  const kind = random() % 6;
  if (kind === 0) return 0;
  if (kind === 1) return -1;
  if (kind === 2) return -1 << random();
  if (kind === 3) return 1 << random();
  return random() ^ (random() << 16);
}

function exponentNear(other) {
  const kind = random() % 8;
  if (kind === 0) return random() % 3;
  if (kind === 1) return 2047 - (random() % 10);
  if (kind === 2) return 1023 + (random() % 66);
  if (kind === 3) return other + (random() % 3) - 1;
  if (kind === 4) return other - (random() % 58);
  if (kind === 5) return 1023 - other - (random() % 58);
  if (kind === 6) return 1023 + other + (random() % 58);
  return random();
}

let exponent = 0;
function operand(chooseExponent = exponentNear) {
  exponent = chooseExponent(exponent) & 2047;
  words[0] = pattern();
  words[1] = (random() << 31) | (exponent << 20) | (pattern() & 0xfffff);
  return doubles[0];
}

const operations = {
  add: (x, y) => x + y,
  subtract: (x, y) => x - y,
  multiply: (x, y) => x * y,
  divide: (x, y) => x / y,
  remainder: (x, y) => x % y,
  order: (x, y) => (x < y) | ((x <= y) << 1) | ((x > y) << 2) | ((x >= y) << 3) | ((x === y) << 4),
  mirror: (x) => (x < -x) | ((x <= -x) << 1) | ((x >= x) << 2) | ((x === -x) << 3),
  anySingle: (x) => Math.fround(x),
  signed: (x) => (x | 0) / 0.5,
  unsigned: (x) => (x >>> 0) / 0.5,
  single: () => Math.fround(operand(() => [870, 1145, 1023][random() % 3] + (random() % 32))),
};

for (const [name, operation] of Object.entries(operations)) {
  let hash = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const result = operation(operand(), operand());
    doubles[0] = result === result ? result : 0.1;
    hash = ((hash << 5) + (hash >>> 27) + words[0] + (words[1] >>> 3) * 9 + words[1]) | 0;
  }
  console.log(name, hash);
}
