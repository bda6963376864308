// A whole program: a script or a module, which ends, and prints the same wherever it runs.

import { declareFunction, planFunction } from "./declarations.js";
import { maker } from "./expressions.js";
import { PRELUDE } from "./prelude.js";
import { between, chance, oneOf, reseed, times } from "./random.js";
import { counts, fresh, including, site } from "./scope.js";
import { block, exercised, guarded, report, statement } from "./statements.js";

/** @import { DataKind, Scope } from "./scope.js" */

/** @type {DataKind[]} */
const GLOBALS = ["number", "number", "value", "value", "object", "array"];

/** `sites` is how many places in it print. @type {(seed: number) => { text: string, isModule: boolean, sites: number }} */
export function program(seed) {
  reseed(seed);
  counts.names = counts.sites = 0;
  const isModule = chance(35);
  const isStrict = isModule || chance(35);
  /** @type {Scope} */
  let scope = {
    variables: [],
    depth: 0,
    repeats: 1,
    work: { cost: 0 },
    exits: [],
    members: [],
    isStrict,
  };
  const lines = [isStrict && !isModule ? `"use strict";` : "", PRELUDE];

  /** Nothing in it can throw. @type {(kind: DataKind) => void} */
  const declareGlobal = (kind) => {
    const [name, keyword] = [fresh("top"), oneOf("let let var const")];
    const initializer =
      kind === "object"
        ? "{ a: 1, b: 2 }"
        : kind === "array"
          ? "[1, 2, 3]"
          : maker(kind)({ ...scope, variables: [] }, 0);
    lines.push(`${isModule && chance(20) ? "export " : ""}${keyword} ${name} = ${initializer};`);
    scope = including(scope, {
      name,
      kind,
      isWritable: keyword !== "const" && (kind === "number" || kind === "value"),
    });
  };
  GLOBALS.forEach(declareGlobal);

  // What one section throws does not keep the next from running.
  times(between(2, 4), () => {
    const section = { ...scope, depth: between(2, 3), work: { cost: 0 } };
    lines.push("fuel = 40;");
    if (chance(60)) {
      const declared = chance(60)
        ? planFunction(section).declare(section)
        : declareFunction(section);
      lines.push(declared.text, guarded(exercised(section, { ...declared, text: "" }).text));
      scope = including(scope, ...declared.variables);
    } else {
      lines.push(
        guarded((chance(50) ? block : statement)({ ...section, canAwait: isModule && chance(30) })),
      );
    }
    lines.push(`runLater(${site()});`);
    if (chance(30)) declareGlobal(chance(50) ? "number" : "value");
  });
  const ending = `runLater(${site()}); ${report(scope.variables.filter((it) => it.cost === undefined))};`;
  lines.push(
    `(async () => { for (let turn = 0; turn < 30; turn++) await log(-3, turn); ${ending} })();`,
  );
  return { text: `${lines.join("\n")}\n`, isModule, sites: counts.sites };
}
