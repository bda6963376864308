// Processes and messages. docs/processes.md is their manual.

declare module "mote:process" {
  /** Ids compare with `===`, and may be sent in messages. */
  export type Pid = number;
  export type Priority = "high" | "normal" | "low";

  export interface SpawnOptions {
    /** The process's own quota, in bytes. */
    memory?: number;
    priority?: Priority;
  }

  export interface ReceiveOptions {
    /** A message that it refuses stays in the mailbox. */
    match?: (message: any) => unknown;
    /** In milliseconds. */
    timeout?: number;
    /** It is offered messages before the other pending `receive`s. */
    first?: boolean;
  }

  /** What `monitor` brings. */
  export interface Down {
    down: Pid;
    /** "normal", "killed", "out of memory", or the text of an error or of a reason for `exit`. */
    reason: string;
  }

  /** What `listen` brings. */
  export interface ChannelEvent {
    channel: number;
    value: number;
  }

  /** What apps store, and send to each other. An object's properties must be plain data too. */
  export type PlainData =
    null | boolean | number | string | Uint8Array | readonly PlainData[] | object;

  /** Without a name, it is the app's first process. */
  export interface AppAddress {
    app: string;
    name?: string;
  }

  /** What another app has sent. The firmware's `app` is "". */
  export interface AppMessage<T = any> {
    app: string;
    data: T;
  }

  /** The path must be a literal, since the file is bundled at build time. */
  export function spawn(path: string, options?: SpawnOptions): Pid;
  export function self(): Pid;
  /** Sends a copy. It gives false if there is no such process, and throws if the mailbox is full. */
  export function send(to: Pid | string, message: unknown): boolean;
  /** It needs the capability `send:APP`, and the other app one to `receive` from this one. */
  export function send(to: AppAddress, data: PlainData): boolean;
  /** Nothing checks that the message is a `T`. */
  export function receive<T = any>(options?: ReceiveOptions & { timeout?: undefined }): Promise<T>;
  /** Undefined on a time-out. */
  export function receive<T = any>(options: ReceiveOptions): Promise<T | undefined>;
  export function monitor(pid: Pid): void;
  export function demonitor(pid: Pid): void;
  /** If either of the two processes fails, so does the other. */
  export function link(pid: Pid): void;
  export function unlink(pid: Pid): void;
  export function kill(pid: Pid): boolean;
  /** Ends this process. Any reason but "normal" is a failure. */
  export function exit(reason?: unknown): never;
  /** Names a process: this one, unless another is given. It throws if the name is taken. */
  export function register(name: string, pid?: Pid): void;
  export function unregister(name: string): void;
  export function whereis(name: string): Pid | undefined;
  export function isAlive(pid: Pid): boolean;
  export function setPriority(priority: Priority): void;
  /** Has the firmware's events on a channel, from 0 to 65,535, come as messages. */
  export function listen(channel: number): void;
  export function unlisten(channel: number): void;
}

declare module "mote:supervisor" {
  import type { Pid } from "mote:process";

  export interface Child {
    /** Each of the child's processes is registered under it. */
    name?: string;
    start(): Pid;
    /** The default is "always". */
    restart?: "always" | "on-failure" | "never";
  }

  /** Times are in milliseconds. */
  export interface SuperviseOptions {
    children: Iterable<Child>;
    strategy?: "one-for-one" | "one-for-all";
    /** It gives up after more than this many restarts within `window`. */
    maxRestarts?: number;
    window?: number;
    /** The wait before a restart doubles from `initial` up to `max`. */
    backoff?: { initial?: number; max?: number };
    onRestart?(restart: { name: string | undefined; reason: string; delay: number }): void;
  }

  /** It is fulfilled once no child is left to run, and rejected if the supervisor gives up. */
  export function supervise(options: SuperviseOptions): Promise<void>;
}
