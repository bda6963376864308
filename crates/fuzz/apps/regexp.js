// Takes lines of flags, a pattern and a subject. Prints the matches, or nothing if the pattern is wrong.
import { receive } from "mote:process";

const { data } = /** @type {{ data: string }} */ (await receive());
const [flags, pattern = "", ...lines] = data.split("\n");
const subject = lines.join("\n");

/** @type {(source: string, flags: string) => RegExp | undefined} */
function compile(source, flags) {
  try {
    return new RegExp(source, flags);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
}

/** @type {(match: RegExpExecArray | null) => string} */
const describe = (match) => JSON.stringify([match, match?.index, match?.groups, match?.indices]);

const regexp = compile(pattern, flags);
if (regexp) {
  const match = describe(regexp.exec(subject));
  // The alternative that never matches keeps the compiler from knowing how a match must start.
  const plain = compile(`(?:${regexp.source}|(?!)[^]?)`, flags);
  if (plain && describe(plain.exec(subject)) !== match) throw new Error(`${plain} differs`);
  console.log(match, subject.replace(regexp, "<$&$1$<a>>"), subject.split(regexp, 4).join());
}
