const show = (...values) => console.log(JSON.stringify(values));

// These outlast a slice, and outgrow the first backtrack stack.
const text = "ab".repeat(400);
show(/^(?:a|b|ab)*$/.test(text), /^(a|b)*c/.test(text), /(a|b)*/.exec(text)[0].length);
show(`${text}c`.replace(/(?:[ab]b?)+c/, "x"), `${"-".repeat(40000)}x`.search(/x/));
show(new RegExp("(a)(b)".repeat(60)).exec(text).length, /^(a+)+b/.test("a".repeat(12)));
