const tag = (strings, ...values) => [strings, values];
const site = (n) => tag`a${n}\n${n + 1}\unicode`;
const [strings, values] = site(1);
console.log([...strings], strings.raw, values, Object.isFrozen(strings), site(2)[0] === strings);
console.log(`${{ toString: () => "text", valueOf: () => 1 }}`, "\ud800\ufffd".length);
