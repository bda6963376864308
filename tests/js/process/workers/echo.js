import { receive, send } from "mote:process";

for (;;) {
  const { from, value } = await receive();
  send(from, value);
}
