export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The time, to the tenth of a second. */
export const time = () => `${Math.floor(performance.now() / 100) * 100} ms`;

export const hex = (buffer) =>
  Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join(" ");

export function refused(action) {
  try {
    console.log("NOT REFUSED", action());
  } catch (error) {
    console.log(`${error}`);
  }
}
