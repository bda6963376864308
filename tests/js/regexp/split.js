const show = (...values) => console.log(JSON.stringify(values));

show(
  "a, b,c".split(/,\s*/),
  "a1b".split(/(\d)(x)?/),
  "a1b2c".split(/(\d)/, 2),
  "abc".split(/(?:)/),
);
show("".split(/x/), "".split(/(?:)/), "ab".split(/a*?/), "ab".split(/a*/), "ab".split(/$/));
show(
  "😀😀".split(/(?:)/u),
  "a,b,".split(/,/),
  "a,b".split(/,/, 0),
  "ab".split(/(?=b)/),
);
