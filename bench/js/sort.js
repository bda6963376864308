const list = Array.from({ length: COUNT }, (_, index) => index);
for (let index = 1, seed = 1; index < COUNT; index++) {
  seed = (seed * 48271) % 0x7fffffff;
  const other = seed % (index + 1);
  [list[index], list[other]] = [list[other], list[index]];
}
list.sort((left, right) => left - right);
check(list.every((item, index) => item === index));
