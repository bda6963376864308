// These take more than one piece of work each.
const left = 3n ** 900n;
const right = -(5n ** 500n);
const product = left * right - 12345n;
console.log(product / left === right, product % right, product % 1000000007n);
console.log(BigInt(`${left}`) === left, `${product}`.length);
