const later = (value) => Promise.resolve().then(() => value);
const show = (name) => (value) => console.log(name, JSON.stringify(value));
Promise.all([later(1), 2]).then(show("all"));
Promise.all([]).then(show("none"));
Promise.all(1).catch((error) => console.log(error.name));
Promise.allSettled([1, Promise.reject(2)]).then(show("allSettled"));
Promise.race([later("slow"), "quick"]).then(show("race"));
Promise.any([Promise.reject(1), later(2)]).then(show("any"));
Promise.any([Promise.reject(1), Promise.reject(2)]).catch((error) =>
  show(error.name)(error.errors),
);
class Task extends Promise {}
console.log(Task.resolve().then() instanceof Task, Task.all([]) instanceof Task);
