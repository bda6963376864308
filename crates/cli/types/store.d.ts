// An app's keys and values, in flash. docs/messages-and-data.md is their manual.

declare module "mote:store" {
  import type { PlainData } from "mote:process";

  /** Undefined if the key is absent. Nothing checks that the value is a `T`. */
  export function get<T = any>(key: string): T | undefined;
  /** A key is 1 to 64 bytes of UTF-8. The value is in flash once this returns. */
  export function set(key: string, value: PlainData): void;
  export function remove(key: string): void;
  /** In the order of their bytes. */
  export function keys(): string[];
}
