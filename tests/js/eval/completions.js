for (const text of [
  "1; var x = 2;",
  "1; if (false) 2;",
  "'use strict'",
  "1; for (let i = 0; i < 3; i++) i;",
  "do { 1; if (true) break; } while (0)",
  "1; switch (2) { case 2: 3; break; case 4: 5; }",
  "try { 1; } finally { 2; }",
  "try { 1; throw 2; } catch {}",
  "do { try { 1; } finally { 2; break; } } while (0)",
  "1; named: { 2; break named; }",
  "1; function f() {} class C {}",
]) {
  console.log(eval(text));
}
