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

  /**
   * Joins some strings and numbers of an array that `isDense`, each after its separator. There may be
   * none. The first slot of `progress` is told where it stopped.
   */
  export function joinRun(
    progress: object,
    array: object,
    start: number,
    length: number,
    separator: string,
  ): string;

  // These two act only on a short run within an array that `isDense`.

  /** A new array of the run. */
  export function sliceRun(source: object, from: number, count: number): any[] | undefined;
  /** Moves a run that ends the array a short way, and has the array end with it. Says whether it did. */
  export function moveTail(array: object, from: number, count: number, to: number): boolean;
}
