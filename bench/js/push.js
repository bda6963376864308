const list = [];
for (let index = 0; index < COUNT; index++) list.push(index);
check(list.length === COUNT && list.every((item, index) => item === index));
