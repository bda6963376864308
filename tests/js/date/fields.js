const fields = ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds", "Milliseconds"];
for (const time of [
  0,
  -1,
  951782400000,
  4107542399999,
  -62198755200001,
  8.64e15,
  -8.64e15,
  8.64e15 + 1,
]) {
  console.log(fields.map((field) => new Date(time)[`getUTC${field}`]()).join());
}
console.log(Date.UTC(99), Date.UTC(2024, -11, 0, 25.9), Date.UTC(), Date.UTC(2000, Infinity));

const date = new Date(2024, 0, 31);
date.setMonth(1);
console.log(date, date.setHours(1, 2, 3, 4), date.setUTCFullYear(2000, 1, 29));
console.log(date.setSeconds(), date.setMinutes(1), date.setFullYear(1971), date);
console.log(new Date(date) - date, new Date(NaN), new Date(-0).getTime(), date.getTimezoneOffset());
console.log(date.setHours.length, date.setUTCMonth.length, date.getUTCDay.name, Date.length);
