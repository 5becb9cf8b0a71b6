// Builds and keeps the large tables, and answers the questions that need them.

import { hooks } from "../package/host.js";
import init from "../package/jiugong.js";
import { kindOf, messageOf, respond, type Name } from "./library.js";

export interface Request {
  question: [Name, ...unknown[]];
  mayBuild: boolean;
  /** An object URL, which the page revokes when it no longer wants the answer. */
  ticket: string;
}

export type Reply =
  | { progress: number }
  | { ticket: string; answer: unknown }
  | { ticket: string; kind: unknown; message: string };

const MS_BETWEEN_CHECKS = 100;

const reply = (message: Reply) => postMessage(message);

// A busy worker gets no messages, and shared memory needs headers that a static host may not send.
// But it can see at any time whether an object URL still exists.
function isRevoked(ticket: string): boolean {
  const request = new XMLHttpRequest();
  request.open("GET", ticket, false);
  try {
    request.send();
    return false;
  } catch {
    return true;
  }
}

const loading = init();
hooks.onProgress = (progress) => reply({ progress });

onmessage = async ({ data: { question, mayBuild, ticket } }: MessageEvent<Request>) => {
  let checked = performance.now();
  hooks.isCancelled = () => {
    if (mayBuild || performance.now() < checked + MS_BETWEEN_CHECKS) return false;
    checked = performance.now();
    return isRevoked(ticket);
  };
  try {
    await loading;
    reply({ ticket, answer: respond(question, mayBuild) });
  } catch (error) {
    reply({ ticket, kind: kindOf(error), message: messageOf(error) });
  }
};
