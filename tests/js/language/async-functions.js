async function twice(value) {
  console.log("starts at once");
  return (await value) + (await value);
}
const failing = async ({ missing }) => missing;
(async () => {
  console.log(await twice(Promise.resolve(2)));
  for (const action of [failing, () => Promise.reject(new RangeError())]) {
    try {
      await action();
    } catch (error) {
      console.log(error.name);
    } finally {
      await null;
    }
  }
})().then(() => console.log("settled"));
console.log("returned");
