// What the firmware in crates/motevm/examples/embed.rs and examples/c gives its programs.

declare module "native:led" {
  export function set(on: boolean): void;
}

declare function greet(name: string): void;
