export interface Shape {
  sides: number;
}
export type Size = number;
export const square: Shape = { sides: 4 };
