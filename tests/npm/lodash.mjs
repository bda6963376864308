// A report on sensor readings.
import _ from "lodash";

const readings = _.times(240, (n) => ({
  room: ["attic", "cellar", "kitchen"][n % 3],
  hour: Math.floor(n / 10),
  value: _.round(15 + ((n * 37) % 101) / 10, 1),
}));
const report = _(readings)
  .groupBy("room")
  .map((list, room) => ({
    room: _.startCase(room),
    mean: _.round(_.meanBy(list, "value"), 2),
    warmest: _.pick(_.maxBy(list, "value"), "hour", "value"),
    hours: _.uniqBy(list, "hour").length,
  }))
  .orderBy(["mean", "room"], ["desc", "asc"])
  .value();
console.log(report);

const defaults = { limits: { low: 5, high: 30 }, seen: new Map([[1, new Date(0)]]), tags: [/a/g] };
const settings = _.merge(_.cloneDeep(defaults), _.set({}, "limits.high", 25));
console.log(settings, _.isEqual(defaults, settings), _.isEqual(defaults, _.cloneDeep(defaults)));
console.log(_.kebabCase("Déjà Vu sensorName2"), _.truncate("a long line of text", { length: 12 }));
console.log(_.chunk(_.xor([1, 2, 3], [3, 4, 5]), 3), _.curry((a, b) => a + b)(1)(2));

const announce = _.debounce((value) => console.log("settled on", value), 10);
_.each([1, 2, 3], (value) => void announce(value));
