// Serves the built page, under a strict Content-Security-Policy.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { after } from "node:test";

const server = spawn(process.execPath, ["target/js/tools/serve.js", "dist", "0"]);
after(() => server.kill());
export const [origin] = /http\S+/.exec((await once(server.stdout, "data"))[0]);
