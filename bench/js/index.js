const text = "aé中😀".repeat(COUNT / 5);
let wide = 0;
// From both ends at once, so that remembering the last position would not help.
for (let index = 0; index < COUNT; index++) {
  if (text[index] === "中") wide++;
  if (text.charCodeAt(COUNT - 1 - index) > 0xff) wide++;
}
check(wide === (COUNT / 5) * 4);
