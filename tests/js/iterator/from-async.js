async function* letters() {
  try {
    yield* "ab";
  } finally {
    console.log("closed");
  }
}

(async () => {
  console.log(await Array.fromAsync(letters(), async (letter, index) => letter + index));
  console.log(await Array.fromAsync([Promise.resolve(1), 2]));
  console.log(await Array.fromAsync({ length: 1, 0: Promise.resolve(3) }));
  await Array.fromAsync(letters(), () => Promise.reject("refused")).catch(console.log);
})();
