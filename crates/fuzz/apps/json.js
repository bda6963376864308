// Prints a JSON text as it writes it again, or nothing if it is not JSON.
import { receive } from "mote:process";

const { data: text } = /** @type {{ data: string }} */ (await receive());

/** @type {(key: string, value: unknown) => unknown} */
const keep = (_key, value) => value;

/** @type {(parse: () => unknown) => string | undefined} */
function rewrite(parse) {
  try {
    return JSON.stringify(parse());
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
}

// A reviver, a replacer and an indent each take other paths than the plain calls.
const written = rewrite(() => JSON.parse(text));
if (rewrite(() => JSON.parse(text, keep)) !== written) throw new Error("a reviver changed it");
if (written !== undefined) {
  const indented = JSON.stringify(JSON.parse(written), keep, 1);
  if (rewrite(() => JSON.parse(indented)) !== written) throw new Error("an indent changed it");
  console.log(written);
}
