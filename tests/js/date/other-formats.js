for (const time of [0, -1e14, 1e15]) {
  const forms = ["toString", "toUTCString", "toISOString"].map((name) => new Date(time)[name]());
  console.log(Date.parse(forms[2]), time < 0 || forms.every((form) => Date.parse(form) === time));
}
for (const text of [
  "December 25, 1995 13:30:00 PST",
  "Mon, 25 Dec 1995 13:30:00 +0430",
  "12/25/95 12:30 AM",
  "1995/12/25 1:30 pm EDT",
  "5 jan 21 (note)",
  "2020-01-01T10",
]) {
  console.log(text, new Date(text));
}
const date = new Date(Date.UTC(2009, 1, 3));
console.log(date.toLocaleDateString(), date.getYear(), date.setYear(95), date);
