export interface Point {
  x: number;
}
type Sized = { size: number };
const origin: Point = { x: 0 };
export { Sized, origin };

export abstract class Shape<Kind extends string> {
  constructor(readonly kind: Kind) {}
  abstract area(): number;
}

export default "shapes" as const;
