// The client of the applet in ../vault.

import { type AppMessage, receive, send } from "mote:process";
import { AuditRecord } from "./audit.ts";

const ATTEMPT = 0x20;
const SUCCESS = 0x9000;
const TIMEOUT = 15_000;

/** The vault repeats it, so that a late answer is never taken for the verdict on a later PIN. */
let ticket = Math.floor(Math.random() * 256);

/** Undefined if the vault is not running, or was updated before it could answer. */
export async function attempt(pin: string): Promise<AuditRecord | undefined> {
  ticket = (ticket + 1) % 256;
  const digits = new TextEncoder().encode(pin);
  const command = Uint8Array.of(0x80, ATTEMPT, ticket, 0, digits.length, ...digits);
  if (!send({ app: "vault" }, command)) return undefined;
  for (;;) {
    const message = await receive<AppMessage<Uint8Array>>({ timeout: TIMEOUT });
    if (!message) return undefined;
    const { data } = message;
    const status = new DataView(data.slice(-2).buffer).getUint16(0);
    if (status !== SUCCESS) throw new Error(`the vault answered ${status.toString(16)}`);
    if (data[0] === ticket) return new AuditRecord(data.slice(1, -2));
  }
}
