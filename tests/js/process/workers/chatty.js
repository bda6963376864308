import { receive } from "mote:process";

const line = "0123456789".repeat(40);
for (let count = await receive(); count > 0; count--) console.log(line);
