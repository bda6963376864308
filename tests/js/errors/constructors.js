for (const Kind of [
  Error,
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
]) {
  const error = Kind("text", { cause: 1 });
  console.log(
    `${error}`,
    error.cause,
    error instanceof Error,
    Kind.length,
    Object.keys(error).length,
  );
}
console.log(Object.hasOwn(new Error(), "message"), "cause" in new Error("", {}));
console.log(new AggregateError(new Set([1, 2]), "many").errors.join(), AggregateError.length);
class Failure extends RangeError {
  name = "Failure";
}
console.log(`${new Failure()}`, new Failure() instanceof RangeError);
console.log(Error.prototype.toString.call({ name: "", message: "alone" }));
