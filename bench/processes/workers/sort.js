// The numbers and the sort's own copies of them all but fill the quota.
const numbers = Array.from({ length: 1000 }, () => 0);
for (;;) {
  for (let index = 0; index < numbers.length; index++) numbers[index] = (Math.random() * 1e6) | 0;
  numbers.sort((left, right) => left - right);
  numbers.sort();
}
