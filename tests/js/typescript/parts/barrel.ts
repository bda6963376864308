import { Size } from "./square";

export { Shape, square } from "./square";
export { Size };
