import { receive } from "mote:process";

const squares = Array.from({ length: 20 }, (_, index) => ({ text: `${index * index}` }));
for (;;) {
  await receive();
  let sum = 0;
  for (const { text } of squares) sum += Number(text);
  console.log(`<the neighbour has ${sum}>`);
}
