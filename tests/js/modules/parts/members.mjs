export * as self from "./members.mjs";
export let count = 0;
export function next() {
  return ++count;
}
export function sibling() {
  return this?.hidden;
}
export const borrowed = sibling;
export const hidden = "hidden";
export const tag = (strings) => strings[0];
export class Point {}
export const settings = {};
