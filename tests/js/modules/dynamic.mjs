const pending = import("./parts/counter.mjs");
console.log("asked");
const counter = await pending;
counter.step();
console.log(counter.count, counter === (await import("./parts/counter.mjs")));
for (const path of ["./parts/umd.cjs", "./parts/fails.mjs", "./parts/fails.mjs"]) {
  console.log(await import(path).then((it) => typeof it.default, (error) => error.message));
}
console.log((await import("./parts/data.json", { with: { type: "json" } })).default.list);
await import("./parts/absent.mjs").catch((error) => console.log(error.name));
await import("./parts/mislinked.mjs").catch((error) => console.log(error.name));
export const never = () => import("./parts/slow.mjs");
