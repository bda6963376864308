const set = new Set();
for (let index = 0; index < COUNT; index++) set.add(index * 1024);
for (let index = 0; index < COUNT; index++) check(set.delete(index * 1024) && set.add(index + 0.5));
check(set.size === COUNT);
for (const member of set) check(member % 1 === 0.5 && set.delete(member));
check(set.size === 0);
