for (const length of [4096, 4097]) {
  try {
    console.log(JSON.parse(`0.${"5".repeat(length - 2)}`));
  } catch (error) {
    console.log(error.name, error.message);
  }
}
// The pauses in a run of white space fall on either side of its end.
for (const length of [1023, 1024, 1025, 1026]) console.log(JSON.parse(`${"\n".repeat(length)}12`));
