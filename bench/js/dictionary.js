const dictionary = {};
for (let index = 0; index < COUNT; index++) dictionary[`key${index}`] = index;
let expected = 0;
for (const key in dictionary) check(dictionary[key] === expected++);
for (let index = 0; index < COUNT; index++) delete dictionary[`key${index}`];
check(expected === COUNT && Object.keys(dictionary).length === 0);
