import { kill, receive, register, self, send, spawn, unregister, whereis } from "mote:process";

const names = ["sensor", "é€😀", "b", "a", "sensor 2", "€".repeat(64)];
const pids = names.map(() => spawn("./workers/echo.js"));
names.forEach((name, index) => register(name, pids[index]));
console.log(names.every((name, index) => whereis(name) === pids[index]), whereis("nobody"));

register("main");
send("sensor", { from: "main", value: "by name" });
console.log(await receive(), send("nobody", 1));

kill(pids[0]);
unregister("b");
register("renamed");
console.log(whereis("sensor"), whereis("b"), whereis("main"), whereis("renamed") === self(), whereis("a") === pids[3]);

for (const name of ["a", "", "x".repeat(65), 7]) {
  try {
    register(name);
  } catch (error) {
    console.log(`${error}`);
  }
}
