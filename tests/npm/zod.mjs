// Validates a device's settings.
import { z } from "zod";

const Sensor = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("analog"), pin: z.int().min(0).max(39), scale: z.number().default(1) }),
  z.object({ kind: z.literal("i2c"), address: z.string().regex(/^0x[0-9a-f]{2}$/) }),
]);
const Settings = z.strictObject({
  name: z.string().trim().min(3),
  owner: z.email(),
  server: z.url(),
  since: z.iso.datetime().transform((text) => new Date(text)),
  interval: z.coerce.number().positive(),
  mode: z.enum(["eco", "boost"]).optional(),
  sensors: z.array(Sensor).nonempty(),
});

const good = {
  name: "  cellar ",
  owner: "zoe@example.com",
  server: "https://example.com:8443/in?id=1",
  since: "2025-06-01T12:00:00Z",
  interval: "30",
  sensors: [
    { kind: "analog", pin: 4 },
    { kind: "i2c", address: "0x76" },
  ],
};
console.log(Settings.parse(good));

const sensors = [{ kind: "analog", pin: 40.5 }, { kind: "spi" }];
const bad = { ...good, name: "x", owner: "zoe", server: "no url", mode: "off", sensors, extra: 1 };
console.log(z.prettifyError(Settings.safeParse(bad).error));
console.log(JSON.stringify(z.toJSONSchema(Sensor)));

const Even = z.number().refine(async (value) => value % 2 === 0, "must be even");
console.log((await Even.safeParseAsync(3)).error.message);
