const sorted = (text, options) =>
  text.split(" ").sort((a, b) => a.localeCompare(b, "en", options)).join(" ");
console.log(sorted("Zoe adam Émile eve Adam emile émile Eve _x zoe Ωμέγα άλφα"));
console.log(sorted("pin10 pin2 Pin3 pin02x pin 100 9"));
console.log(sorted("pin10 pin2 Pin3 pin02x pin 100 9", { numeric: true }));
for (const sensitivity of ["base", "accent", "case", "variant"]) {
  console.log(sensitivity, ["a", "A", "á", "b"].map((it) => "a".localeCompare(it, "en", { sensitivity })));
}
console.log("07".localeCompare("7", "en", { numeric: true }));
