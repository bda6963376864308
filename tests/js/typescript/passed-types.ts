// A type may be passed on without `export type`.
import * as barrel from "./parts/barrel";
import { Shape, square } from "./parts/barrel";

const shape: Shape = square;
console.log(Object.keys(barrel), shape);
