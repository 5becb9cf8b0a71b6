// `serve.js FOLDER PORT` serves a folder to this computer alone. Port 0 is any that is free.

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

const [folder, port] = process.argv.slice(2);
const server = createServer(sirv(folder, { dev: true })).listen(Number(port), "127.0.0.1", () => {
  console.log(`serving on http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
});
