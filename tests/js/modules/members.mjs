// `namespace.name` means the same, however the compiler reaches the name.
import * as own from "./members.mjs";
import * as parts from "./parts/members.mjs";

console.log(parts.count, parts.next(), parts.self.self.count, parts?.next?.(), parts.absent, parts.tag`t`);
console.log(parts.sibling(), parts.self.sibling(), (0, parts.sibling)(), parts.borrowed());
console.log(new parts.Point() instanceof parts.Point, ((parts) => parts.count)({ count: "inner" }));
parts.settings.level = 1;
console.log(parts.settings, delete parts.settings.level);
for (const action of [() => (parts.count = 1), () => parts.count++, () => delete parts.count, () => typeof own.late]) {
  try {
    action();
  } catch (error) {
    console.log(error.name);
  }
}
export const late = [];
