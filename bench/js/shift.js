const queue = Array.from({ length: COUNT }, (_, index) => index);
// It is a full queue for one round, and then drains.
for (let index = 0; index < COUNT; index++) queue.push(queue.shift());
let expected = 0;
while (queue.length > 0 && queue.shift() === expected) expected++;
check(expected === COUNT);
