declare module "mote:natives" {
  /** The most elements that `copyRun` takes. */
  export const LONGEST_RUN: number;
  /** Copies elements and holes between dense arrays, within their lengths. The runs may overlap. */
  export function copyRun(
    target: unknown[],
    to: number,
    source: unknown[],
    from: number,
    count: number,
  ): void;
}
