// The board's pins and buses, which crates/io/src/hardware.rs describes. A negative result is the
// complement of an error's number. Nothing here checks a capability or a claim.

declare module "mote:natives" {
  /** library/modules/io/device.js gives its slots. */
  export const DEVICE: number;

  /** A resource is one of these four, plus the port times 2^16, plus the pin or the address. */
  export const DEVICE_PIN: number;
  export const DEVICE_I2C: number;
  export const DEVICE_SPI: number;
  export const DEVICE_SERIAL: number;
  export const NO_PIN: number;

  /** Then the mode, and flags: rising, falling, starts high, active low. */
  export const OPEN_DIGITAL: number;
  /** Then the bits, or zero. */
  export const OPEN_ANALOG: number;
  /** Then the hertz, or zero. */
  export const OPEN_PWM: number;
  /** Then hz, clock, data. */
  export const OPEN_I2C: number;
  /** Then hz, clock, in, out, mode, active. */
  export const OPEN_SPI: number;
  /** Then baud, a flag for flow control, receive, transmit, DTR, RTS, CTS, DSR. */
  export const OPEN_SERIAL: number;
  /** The settings begin with one of the above. Releasing the resource closes the device. */
  export function openDevice(resource: number, settings: number[]): number;

  export const QUERY_VALUE: number;
  export const QUERY_RESOLUTION: number;
  export const QUERY_HZ: number;
  export const QUERY_READABLE: number;
  export const QUERY_WRITABLE: number;
  export const QUERY_CLEAR_TO_SEND: number;
  export const QUERY_DATA_SET_READY: number;
  export function queryDevice(resource: number, query: number): number;

  export const COMMAND_WRITE: number;
  export const COMMAND_DISCARD_INPUT: number;
  export const COMMAND_DISCARD_OUTPUT: number;
  export const COMMAND_DATA_TERMINAL_READY: number;
  export const COMMAND_REQUEST_TO_SEND: number;
  export const COMMAND_BREAK: number;
  export function commandDevice(resource: number, command: number, value: number): number;

  export const MOST_TRANSFER: number;
  export const MOST_I2C_TRANSFER: number;
  /** Sends the first `written` of the bytes, which are no more than the above, and fills the rest. */
  export function transferBytes(resource: number, bytes: Uint8Array, written: number): number;
}
