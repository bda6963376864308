const show = (...values) => console.log(JSON.stringify(values));

for (const text of ['{"a":1 x', "[1 2]", '"a\\qb"', "1.x", '"\\u00g0"']) {
  try {
    JSON.parse(text);
  } catch (error) {
    show(text, /position \d+/.exec(error.message)[0]);
  }
}
