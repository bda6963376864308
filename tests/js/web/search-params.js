const params = new URLSearchParams("?b=1+2&a=%C3%A9&&b=%ff&c");
console.log(params, params.size, params.get("b"), params.getAll("b"), params.get("none"));
params.append("d e", "&=\ud800");
params.set("b", "~*");
params.sort();
console.log(`${params}`, params.has("c", ""), params.has("c", "x"), [...params.keys()]);
console.log(`${new URLSearchParams({ x: 1 })}`, `${new URLSearchParams(new Map([["y", null]]))}`);

const url = new URL("http://host/?a=1&a=2");
const live = url.searchParams;
live.delete("a", "1");
console.log(url.href);
url.search = "z=9";
console.log([...live]);
live.delete("z");
console.log(url.href);
