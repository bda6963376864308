import shapes, { type Point, Shape, origin } from "./parts/shapes.js";
import type { Sized } from "./parts/shapes.js";
export type { Point };

declare const absent: number;
declare function ambient(): void;
type Pair<T> = [T, T];
export interface Named {
  name?: string;
}

function first<T>(this: void, pair: Pair<T>): T;
function first(pair: any, fallback?: unknown) {
  return pair[0] ?? fallback;
}
const wrap = async <
  T,
>(value: T, ...rest: T[]): Promise<
  T[]
> => [value, ...rest];

class Square extends Shape<"square"> implements Sized, Named {
  private static readonly sides: number = 4;
  declare name: string;
  label?: string;
  ["computed"]!: number;
  [key: string]: unknown;
  constructor(public readonly size: number, protected corner: Point = origin) {
    super("square")
    console.log(this.size, Square.sides);
  }
  public override area(): number {
    return this.size! ** 2;
  }
}

let late!: number
const sum = 1 + 2 as number
;(late as any) = <number>sum satisfies number
const ended = String as Function
(() => console.log(ended.name))()
console.log(first<number>([1, 2]), late, new Square(3), new Square(2).area(), shapes);
wrap<string>("a", "b").then(console.log);
