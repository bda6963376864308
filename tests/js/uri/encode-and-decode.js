const show = (...values) => console.log(JSON.stringify(values));
function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

const text = "a b/é?Ω=😀#-_.!~*'()\0";
show(encodeURI(text), encodeURIComponent(text), decodeURIComponent(encodeURIComponent(text)));
show(
  decodeURI("%2f%41%23%c3%a9"),
  decodeURIComponent("%2f%41%23"),
  attempt(() => encodeURI("\ud800")),
);
const invalid = ["%", "%4", "%zz", "%80", "%c0%80", "%c3", "%c3xa9", "%ed%a0%80", "%f4%90%80%80"];
show(invalid.map((each) => attempt(() => decodeURIComponent(each))));
