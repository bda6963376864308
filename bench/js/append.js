let text = "";
for (let index = 0; index < COUNT; index++) text += index % 10;
check(text.length === COUNT && text[COUNT - 1] === `${(COUNT - 1) % 10}`);
