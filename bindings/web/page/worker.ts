// Answers one question at a time, and keeps the tables that it makes on the way.

import { hooks, type JiugongError, type News } from "../package/host.js";
import init from "../package/jiugong.js";
import { respond } from "./library.js";

export type Reply = { news: News } | { answer: unknown } | { kind: string | undefined };

const reply = (message: Reply) => postMessage(message);
const loading = init();
hooks.onNews = (news) => reply({ news });

onmessage = async ({ data: question }: MessageEvent<string>) => {
  try {
    await loading;
    reply({ answer: respond(question) });
  } catch (error) {
    reply({ kind: (error as Partial<JiugongError>).kind });
  }
};
