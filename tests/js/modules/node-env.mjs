// Packages ask which build they are in, and expect a bundler to answer.
console.log(process.env.NODE_ENV, process.env["NODE_ENV"].length, typeof process);
if (process.env.NODE_ENV !== "production") console.log("checks");
console.log(((process) => process.env.NODE_ENV)({ env: { NODE_ENV: "own" } }));
