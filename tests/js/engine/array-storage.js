// Dense and sparse arrays, holes, and elements that prototypes supply.
const array = [1, , 3];
array[5000] = "far";
console.log(array.length, 1 in array, Object.keys(array));
array[2 ** 32 - 2] = "last";
array[2 ** 32 - 1] = "not an index";
console.log(array.length, Object.keys(array));
array.length = 3;
console.log(array.length, Object.keys(array));

const queue = [];
for (let i = 0; i < 40; i++) {
  queue.push(i, i + 0.25);
  queue.shift();
}
queue.length = 2;
queue.length = 4;
console.log(queue, queue.pop(), queue.shift(), queue.shift(), queue.shift(), queue.shift(), queue.length);

const fixed = Object.defineProperty([1, 2], "length", { writable: false });
fixed[2] = 3;
fixed[0] = 0;
console.log(fixed);

const holey = [0, , 2];
const get = (index) => holey[index];
console.log(get(1));
Object.defineProperty(Array.prototype, 1, { get: () => "inherited", set(value) { this.caught = value; }, configurable: true });
const inherited = get(1);
holey[1] = "written";
const grown = [0];
grown.push("pushed");
delete Array.prototype[1];
console.log(inherited, get(1), holey.caught, grown.caught, grown.length);

function tally() {
  const lengths = [arguments.length];
  arguments[5] = "beyond";
  lengths.push(arguments.length);
  arguments.length = 1;
  delete arguments[0];
  return [lengths, arguments.length, Object.keys(arguments)];
}
console.log(tally("a", "b"));
