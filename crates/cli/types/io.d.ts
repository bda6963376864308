// ECMA-419's IO classes. docs/hardware.md is their manual.

declare namespace MoteIO {
  type ByteBuffer = ArrayBuffer | Uint8Array | Int8Array | DataView;

  interface Options<Self, Format> {
    format?: Format;
    /** Becomes the instance's `target`. */
    target?: unknown;
    /** A failure outside any method call. Without this callback it is an uncaught error. */
    onError?: ((this: Self, error: Error) => void) | null;
  }

  interface Device<Format> {
    format: Format;
    target?: unknown;
    /** Releases the device, as the end of its process does. Any other method then throws. */
    close(): void;
  }
}

declare module "embedded:io/digital" {
  export type DigitalOptions = MoteIO.Options<Digital, "number"> & {
    pin: number;
    mode: 0 | 1 | 2 | 3 | 4 | 5;
    /** Makes 1 stand for a low level, in values and in edges. */
    activeLow?: boolean;
    initialValue?: 0 | 1;
  } & (
      | { edge?: number; onReadable?: null }
      | {
          /** `Digital.Rising`, `Digital.Falling`, or their sum. */
          edge: number;
          onReadable(this: Digital): void;
        }
    );

  export default interface Digital extends MoteIO.Device<"number"> {}
  /** Needs the capability `digital` or `digital:PIN`. */
  export default class Digital {
    static readonly Input: 0;
    static readonly InputPullUp: 1;
    static readonly InputPullDown: 2;
    static readonly InputPullUpDown: 3;
    static readonly Output: 4;
    static readonly OutputOpenDrain: 5;
    static readonly Rising: 1;
    static readonly Falling: 2;
    constructor(options: DigitalOptions);
    read(): 0 | 1;
    /** 0 or 1. */
    write(value: number): void;
  }
}

declare module "embedded:io/analog" {
  export interface AnalogOptions extends MoteIO.Options<Analog, "number"> {
    pin: number;
    /** The most bits that are wanted. */
    resolution?: number;
  }

  export default interface Analog extends MoteIO.Device<"number"> {}
  /** Needs the capability `analog` or `analog:PIN`. */
  export default class Analog {
    constructor(options: AnalogOptions);
    readonly resolution: number;
    /** From 0 to `2 ** resolution - 1`. */
    read(): number;
  }
}

declare module "embedded:io/pwm" {
  export interface PWMOptions extends MoteIO.Options<PWM, "number"> {
    pin: number;
    hz?: number;
  }

  export default interface PWM extends MoteIO.Device<"number"> {}
  /** Needs the capability `pwm` or `pwm:PIN`. */
  export default class PWM {
    constructor(options: PWMOptions);
    readonly resolution: number;
    readonly hz: number;
    /** An integer from 0, which is off, to `2 ** resolution - 1`, which is always on. */
    write(duty: number): void;
  }
}

declare module "embedded:io/i2c" {
  export interface I2COptions extends MoteIO.Options<I2C, "buffer"> {
    data: number;
    clock: number;
    hz: number;
    /** Seven bits. */
    address: number;
    port?: number;
  }

  export default interface I2C extends MoteIO.Device<"buffer"> {}
  /** Needs the capability `i2c` or `i2c:ADDRESS`. */
  export default class I2C {
    constructor(options: I2COptions);
    read(byteLength: number, stop?: boolean): ArrayBuffer;
    read(buffer: MoteIO.ByteBuffer, stop?: boolean): number;
    /** If `stop` is false, the bytes are sent with the next read. */
    write(buffer: MoteIO.ByteBuffer, stop?: boolean): void;
    writeRead(buffer: MoteIO.ByteBuffer, byteLength: number, stop?: boolean): ArrayBuffer;
    writeRead<T extends MoteIO.ByteBuffer>(buffer: MoteIO.ByteBuffer, into: T, stop?: boolean): T;
  }
}

declare module "embedded:io/spi" {
  export type SPIOptions = MoteIO.Options<SPI, "buffer"> & {
    clock: number;
    hz: number;
    select?: number;
    /** The level of `select` that selects the chip. The default is 0. */
    active?: 0 | 1;
    mode?: 0 | 1 | 2 | 3;
    port?: number;
  } & ({ in: number; out?: number } | { in?: number; out: number });

  /** `bitLength` is a multiple of 8. */
  export type SPIBuffer = MoteIO.ByteBuffer & { bitLength?: number };

  export default interface SPI extends MoteIO.Device<"buffer"> {}
  /** Needs the capability `spi` or `spi:SELECT`. */
  export default class SPI {
    constructor(options: SPIOptions);
    read(byteLength: number): ArrayBuffer;
    read(buffer: SPIBuffer): number;
    /** With a `select` pin, the bytes are sent with the next `read`, `transfer` or `flush`. */
    write(buffer: SPIBuffer): void;
    /** Sends the bytes, and replaces them with those that come back. */
    transfer<T extends SPIBuffer>(buffer: T): T;
    flush(deselect?: boolean): void;
  }
}

declare module "embedded:io/serial" {
  export type SerialFormat = "buffer" | "number";
  type Data<Format> = Format extends "number" ? number : ArrayBuffer;

  export interface SerialOptions<Format extends SerialFormat = "buffer"> extends MoteIO.Options<
    Serial<Format>,
    Format
  > {
    baud: number;
    receive?: number;
    transmit?: number;
    flowControl?: "none" | "hardware";
    dataTerminalReady?: number;
    requestToSend?: number;
    clearToSend?: number;
    dataSetReady?: number;
    port?: number;
    onReadable?: ((this: Serial<Format>, bytes: number) => void) | null;
    onWritable?: ((this: Serial<Format>, bytes: number) => void) | null;
  }

  export default interface Serial<
    Format extends SerialFormat = "buffer",
  > extends MoteIO.Device<Format> {}
  /** Needs the capability `serial` or `serial:PORT`. To change `format`, make a `Serial<SerialFormat>`. */
  export default class Serial<Format extends SerialFormat = "buffer"> {
    constructor(options: SerialOptions<Format>);
    /** Undefined if nothing has come. */
    read(byteLength?: number): Data<Format> | undefined;
    read(buffer: MoteIO.ByteBuffer): number | undefined;
    /** Throws, and sends nothing, unless there is room for it all. */
    write(data: Format extends "number" ? number : MoteIO.ByteBuffer): void;
    /** Discards what is queued. */
    flush(): void;
    flush(input: boolean, output: boolean): void;
    set(lines: { dataTerminalReady?: boolean; requestToSend?: boolean; break?: boolean }): void;
    get<T extends object = {}>(into?: T): T & { clearToSend: boolean; dataSetReady: boolean };
  }
}
