// The vault's signed records, and the latest of them in flash.

import { get, keys, set } from "mote:store";

const KEPT = 8;
const GRANTED = 1;

/** Its number in four bytes, the event, the tries that are left, and the signature of those six. */
export class AuditRecord {
  readonly bytes: Uint8Array;
  readonly number: number;
  readonly isGranted: boolean;
  readonly triesLeft: number;

  constructor(bytes: Uint8Array) {
    const fields = new DataView(bytes.buffer, bytes.byteOffset);
    this.bytes = bytes;
    this.number = fields.getUint32(0);
    this.isGranted = fields.getUint8(4) === GRANTED;
    this.triesLeft = fields.getUint8(5);
  }

  toString(): string {
    const verdict = this.isGranted ? "granted" : `denied (tries left: ${this.triesLeft})`;
    const hex = this.bytes.reduce((text, byte) => text + byte.toString(16).padStart(2, "0"), "");
    return `#${this.number} ${verdict} ${hex}`;
  }
}

export function keep(record: AuditRecord): void {
  set(String(record.number % KEPT), record.bytes);
}

/** The oldest is first. */
export function latest(): AuditRecord[] {
  const records = keys().map((key) => new AuditRecord(get<Uint8Array>(key)!));
  return records.sort((one, other) => one.number - other.number);
}
