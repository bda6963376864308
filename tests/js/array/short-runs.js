for (const length of [0, 5, 1024, 1025, 1030]) {
  const list = Array.from({ length }, (_, index) => index);
  delete list[3];
  const show = (result) => console.log(result, list.length, list.slice(0, 6), list.slice(-2));
  show(list.unshift("a", "b"));
  show(list.splice(1, 2));
  show(list.splice(-1, 0, "x", "y", "z"));
  show(list.splice(2).length);
  list.length = 4;
  show(list.slice(1));
}
