const date = new Date(Date.UTC(2009, 1, 3, 16, 5, 6, 78));
console.log(`${date}`, date.toUTCString(), JSON.stringify([date, new Date(NaN)]));
console.log(date.toDateString(), date.toTimeString());
console.log(date + 1, date - 1, `${new Date(NaN)}`, new Date(-1e14), new Date(1e15));
for (const time of [0, -1e14, 1e15]) console.log(Date.parse(new Date(time).toISOString()));
for (const text of [
  "2020",
  "2020-02",
  "2020-02-29T24:00",
  "2020-02-03T04:05:06.7891-01:30",
  "+012020-02-03T04:05Z",
  "0020-01-01",
  "2020-02-03 04:05:06+0200",
  "2020-13-01",
  "2020-01-32",
  "2020-01-01T24:01",
  "2020-01-01T10:60",
  "-000000-01-01T00:00Z",
  "+275760-09-13T00:00:00.001Z",
  "soon",
  "",
]) {
  console.log(text, new Date(text));
}
