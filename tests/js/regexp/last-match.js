const show = (label) =>
  console.log(label, [RegExp.$1, RegExp.$2, RegExp.$9, RegExp.lastMatch, RegExp.lastParen]);

show("before any match");
/(\d+)-(x)?(\d+)/.test("from 10-25 on");
show("test");
console.log([RegExp.leftContext, RegExp.rightContext, RegExp.input]);
console.log([RegExp["$`"], RegExp["$'"], RegExp.$_, RegExp["$&"], RegExp["$+"]]);
/(z)/.test("a failure changes nothing");
show("failed");
/b+/.exec("abbc");
show("no groups");
"a1b2".replace(/[a-z](\d)/g, "-");
show("replace");
"a, b; c".split(/([,;]) /);
show("split");
"x=1 y=2".match(/(\w)=(\d)/g);
show("match");
"abcdefghij".search(/(a)(b)(c)(d)(e)(f)(g)(h)(i)(j)/);
show("search");
const { $3, $4, $5, $6, $7, $8 } = RegExp;
console.log($3, $4, $5, $6, $7, $8);
RegExp.input = 7;
console.log([RegExp.$_, RegExp.$1]);
console.log([1, 2].map((group) => RegExp["$" + group]));
