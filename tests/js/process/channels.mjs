import { listen, unlisten } from "mote:process";

listen(-0);
try {
  listen(0);
} catch (error) {
  console.log(error.message);
}
unlisten(-0);
