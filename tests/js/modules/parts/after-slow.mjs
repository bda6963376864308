import "./slow.mjs";

console.log("after slow");
