// The natives that reach the kernel and the firmware. The rules in natives.d.ts hold here too.
// An id is a number. One that is no living process's in this app is no error.

declare module "mote:natives" {
  // Processes. A rank is 0 for high priority, 1 for normal and 2 for low.

  export function ownId(): number;
  export const NOT_AN_ENTRY: number;
  export const QUOTA_TOO_SMALL: number;
  /** The id, or one of the two above, or another negative number for a lack of memory. */
  export function spawnProcess(entry: unknown, bytes: number, rank: number): number;
  export function setRank(rank: number): void;
  export function isRunning(id: number): boolean;
  /** Says whether it was alive. */
  export function killProcess(id: number): boolean;
  /** Without a reason, it ends normally. */
  export function endProcess(reason?: string, isUncaught?: boolean): never;
  export const TIE_LINK: number;
  export const TIE_MONITOR: number;
  export const TIE_OWN: number;
  /** False for a lack of memory, and undefined if nothing is known of the process. */
  export function setTie(id: number, tie: number, isWanted: boolean): boolean | undefined;
  /** Undefined if the name is taken, and false for a lack of memory. No name takes one away. */
  export function setName(id: number, name?: string): boolean | undefined;
  export function findName(name: string): number | undefined;

  // Messages. A stream is a RECORD whose first slots are its bytes, or undefined, and a position in words.

  /** Adds a primitive other than a symbol, or bytes, or HOLE. */
  export function pack(stream: object, value: unknown): void;
  export function unpack(stream: object): any;
  /** False if the mailbox is full, and undefined if there is no such process. */
  export function sendWords(id: number, bytes: Internal, words: number): boolean | undefined;
  /**
   * For the message `cursor` words into the mailbox, if any: its size in words if it was packed, and
   * otherwise that, then an id and a reason, a channel and a number, or the length of its plain data.
   */
  export function peekMessage(
    cursor: number,
  ): number | [number, number, string | number | undefined] | undefined;
  /** Copies a message if there are bytes to copy it to, and takes it out if asked. */
  export function takeMessage(cursor: number, bytes: Internal, removes: boolean): void;

  // Plain data.

  export const NO_RECEIVER: number;
  export const NOT_ALLOWED: number;
  /** Gives 0, or one of the two above, or more if there is no room. No name is the first process. */
  export function sendData(
    bytes: Internal,
    length: number,
    weight: number,
    app: string,
    name: string,
  ): number;
  export const STORE_DONE: number;
  export const STORE_FOUND: number;
  /** Waits, and gives `length << 3 | stage`, where a stage below those two is a failure. */
  export function askStore(bytes: Internal, length: number): number;
  /** Forgets the answer, having copied it if there are bytes to copy it to. */
  export function takeAnswer(bytes: Internal): void;

  // Guests that come as bytes.

  /** Gives its entry point, or a number for why it is refused. */
  export function loadCode(bytes: Internal, length: number): Function | number;
  /** Frees one guest if it is unused, and gives the next position to ask about: 0 at first, -1 at last. */
  export function sweepCode(position: number): number;

  // Devices.

  export function hasCapability(name: string): boolean;
  /** In asking for it, says whether it was free. */
  export function setClaim(resource: number, isWanted: boolean): boolean;
  /** A device of this process's that has had an event since it was last given. */
  export function takeDeviceNews(): number | undefined;

  // The firmware. crates/js/src/embed has its side.

  /** A new function, or without a name an object of all the module's. Undefined if there is none. */
  export function findNative(module: string, name?: string): any;
  /** Calls the native that the running function stands for. */
  export function callNative(self: unknown, values: unknown[]): any;
  /** As the bare name would be looked up. Runs code. */
  export function globalNamed(name: string): any;
  export const ERRAND_RESOLVE: number;
  export const ERRAND_REJECT: number;
  export const ERRAND_CALLBACK: number;
  export const ERRAND_RETURNED: number;
  export const ERRAND_THREW: number;
  export function takeErrand(): any[] | undefined;
  /** Whether the firmware may yet leave an errand. */
  export function isHeld(): boolean;
}
