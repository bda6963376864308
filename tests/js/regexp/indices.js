const show = (...values) => console.log(JSON.stringify(values));

const match = /(\d+)-(x)?(?<unit>[a-z]+)/d.exec("is 12-mv");
show(Object.keys(match), match.indices, match.indices.groups);
