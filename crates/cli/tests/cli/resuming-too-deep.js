// Tries `work` with no stack left, and again one frame further out each time that it overflows.
function atTheEdge(work) {
  try {
    return atTheEdge(work);
  } catch {
    return work();
  }
}

// Its frame is larger than those of the calls that lead to it.
function* wide(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z) {
  yield "first";
  yield [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z].length;
}

// A generator that there was no room to resume is still where it was.
const called = wide();
console.log(atTheEdge(() => called.next()), ...called);
const looped = wide();
looped.return = undefined;
console.log(atTheEdge(() => { for (const item of looped) return item; }), ...looped);

// Every request of an async one is answered.
async function* wideAsync(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z) {
  yield [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z].length;
}
const streams = Array.from({ length: 40 }, () => wideAsync());
const requests = [];
let next = 0;
atTheEdge(() => {
  requests[requests.length] = streams[next++ % streams.length].next();
  if (next < streams.length) throw "further out";
});
Promise.allSettled([...requests, ...streams.map((it) => it.next())]).then(() => console.log("answered"));
