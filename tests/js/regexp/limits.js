for (const length of [65536, 65537]) {
  try {
    console.log(new RegExp("a".repeat(length)).test("b"));
  } catch (error) {
    console.log(error.name, error.message.slice(-30));
  }
}
