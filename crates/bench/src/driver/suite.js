// Stands in for Octane's base.js: the program registers its parts, and runParts runs them.
var benchmarkParts;

function Benchmark(name, warmUp, deterministic, iterations, run, setUp, tearDown) {
  return [run, setUp, tearDown];
}

function BenchmarkSuite(name, reference, parts) {
  benchmarkParts = parts;
}

function runParts(counts) {
  for (var index = 0; index < counts.length; index++) {
    var run = benchmarkParts[index][0];
    var setUp = benchmarkParts[index][1];
    var tearDown = benchmarkParts[index][2];
    if (setUp) setUp();
    for (var count = 0; count < counts[index]; count++) run();
    if (tearDown) tearDown();
  }
}
