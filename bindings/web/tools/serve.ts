// `serve.js FOLDER PORT` serves a folder to this computer alone. Port 0 is any that is free.

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

/** As strict as the page can bear, so that what works here works on any host. */
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; connect-src 'self'";

const [folder, port] = process.argv.slice(2);
const files = sirv(folder, {
  dev: true,
  setHeaders: (response) => response.setHeader("Content-Security-Policy", POLICY),
});
const server = createServer(files).listen(Number(port), "127.0.0.1", () => {
  console.log(`serving on http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
});
