const items = Array.from({ length: COUNT }, (_, index) => ({ id: index % 10, tags: ["é", 0.5] }));
const text = JSON.stringify(items);
const last = `{"id":${(COUNT - 1) % 10},"tags":["é",0.5]}]`;
check(text.length === 1 + COUNT * last.length && text.endsWith(last));
