function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name);
  }
}
attempt(() => { early; let early; });
attempt(() => { const read = () => late; read(); const late = 1; });
attempt(() => { return hoisted(); const late = 1; function hoisted() { return late; } });
attempt(() => { const first = 1; function hoisted() { return first; } return hoisted(); });
attempt(() => { const o = { valueOf: () => n }; const n = +o; });
attempt(() => { for (let i = 0; i < 2; i++) { if (i) return fresh; let fresh = 1; } });
attempt(() => { switch (1) { case 0: let skipped = 1; case 1: return skipped; } });
attempt(() => { const x = [1]; for (const x of x); });
attempt((a = b, b) => a);
attempt(() => { class A extends A {} });
attempt(() => { const fixed = 1; fixed = 2; });
attempt(() => { const before = n; var n = 5; return `${before} ${n}`; });
attempt(() => typeof top);
let top;
