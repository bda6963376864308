const items = JSON.parse(`[${'{"id":7,"tags":["é",0.5]},'.repeat(COUNT)}null]`);
check(items.pop() === null && items.length === COUNT);
check(items.every(({ id, tags }) => id === 7 && tags[0] === "é" && tags[1] === 0.5));
