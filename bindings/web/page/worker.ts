// Answers one question at a time, and keeps the tables that it makes on the way.

import { hooks, type JiugongError, type Progress } from "../package/host.js";
import init from "../package/jiugong.js";
import { respond } from "./library.js";

export type Reply =
  { progress: Progress } | { answer: unknown } | { errorKind: string | undefined };

const reply = (message: Reply) => postMessage(message);
const loading = init();
hooks.onProgress = (progress) => reply({ progress });

onmessage = async ({ data: question }: MessageEvent<string>) => {
  try {
    await loading;
    reply({ answer: respond(question) });
  } catch (error) {
    reply({ errorKind: (error as Partial<JiugongError>).kind });
  }
};
