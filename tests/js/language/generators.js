function* inner() {
  try {
    console.log("got", yield 1);
    yield 2;
  } catch (error) {
    yield `caught ${error}`;
  } finally {
    console.log("inner ends");
  }
  return "result";
}
function* outer() {
  try {
    yield yield* inner();
  } finally {
    yield "cleanup";
  }
}
console.log([...outer()]);
let running = outer();
console.log(running.next(), running.throw("error"), running.return(7), running.next(), running.next());
console.log(outer().return("early"), String(running));
running = (function* () { running.next(); })();
try {
  running.next();
} catch (error) {
  console.log(error.name, running.next());
}
