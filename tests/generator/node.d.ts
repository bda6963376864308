// The little of Node that main.js uses.

declare module "node:vm" {
  export function createContext(globals: object): object;
  export function runInContext(text: string, context: object): unknown;
  export class SourceTextModule {
    constructor(text: string, options: { context: object });
    link(linker: () => void): Promise<void>;
    evaluate(): Promise<void>;
  }
}

declare module "node:timers/promises" {
  export function setImmediate(): Promise<void>;
}

declare const process: { argv: string[] };
declare const console: { log(line: string): void };
