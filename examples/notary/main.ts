// Has the applet in ../signer sign a record, with a key that this app never sees.
import { receive, send } from "mote:process";

const VERIFY = 0x20;
const SIGN = 0x2a;

async function command(instruction: number, text: string): Promise<Uint8Array> {
  const data = new TextEncoder().encode(text);
  send({ app: "signer" }, Uint8Array.of(0x80, instruction, 0, 0, data.length, ...data));
  const { data: response } = (await receive()) as { data: Uint8Array };
  const status = hex(response.subarray(-2));
  if (status !== "9000") throw new Error(`the applet answered ${status}`);
  return response.subarray(0, -2);
}

function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

await command(VERIFY, "1234");
console.log("signature", hex(await command(SIGN, "the door was opened")));
