// Sends each question to where its table is: small ones are here, and large ones in a worker.

import { answer, kindOf, type Answer, type Board, type Name, type Question } from "./library.js";
import type { Reply, Request } from "./worker.js";

export class Tables {
  #worker?: Worker;
  /** By ticket. `undefined` is the answer when there is no table, or nobody wants one. */
  #waiting = new Map<string, (answer: unknown) => void>();

  constructor(
    private readonly onProgress: (share: number) => void,
    private readonly onFailure: (message: string) => void,
  ) {}

  /**
   * The answer, or `undefined` if its table isn't built. Once `signal` is aborted, the search stops
   * and the promise is rejected.
   */
  async ask<N extends Name>(signal: AbortSignal, ...question: Question<N>) {
    let result: unknown;
    try {
      result = await Promise.resolve(answer(...question));
    } catch (error) {
      if (kindOf(error) !== "no-table") throw error;
      result = await this.#send(question, false, signal);
    }
    signal.throwIfAborted();
    return result as Answer<N> | undefined;
  }

  /** Ends when the goal's table is built, or the build is cancelled or has failed. */
  async build(goal: Board): Promise<void> {
    this.#worker ??= this.#start();
    await this.#send(["distance", goal, goal], true);
  }

  /** Ends the worker, which is the only way to give its memory back. */
  drop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const ticket of this.#waiting.keys()) this.#finish(ticket, undefined);
  }

  #start(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const fail = (message: string) => {
      this.onFailure(message);
      this.drop();
    };
    worker.onerror = (event) => fail(event.message || "the worker could not be loaded");
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("progress" in data) this.onProgress(data.progress);
      else if ("answer" in data) this.#finish(data.ticket, data.answer);
      else if (data.kind === "no-table" || data.kind === "cancelled") this.#finish(data.ticket);
      else fail(data.message);
    };
    return worker;
  }

  #send(question: Request["question"], mayBuild: boolean, signal?: AbortSignal): Promise<unknown> {
    if (!this.#worker) return Promise.resolve();
    const ticket = URL.createObjectURL(new Blob());
    signal?.addEventListener("abort", () => this.#finish(ticket));
    this.#worker.postMessage({ question, mayBuild, ticket } satisfies Request);
    return new Promise((resolve) => this.#waiting.set(ticket, resolve));
  }

  #finish(ticket: string, answer?: unknown): void {
    URL.revokeObjectURL(ticket);
    this.#waiting.get(ticket)?.(answer);
    this.#waiting.delete(ticket);
  }
}

/** Runs tasks of which only the latest matters. */
export class Latest {
  #controller = new AbortController();

  run(task: (signal: AbortSignal) => Promise<void>): void {
    this.abort();
    const { signal } = this.#controller;
    task(signal).catch((error: unknown) => {
      if (error !== signal.reason) throw error;
    });
  }

  abort(): void {
    this.#controller.abort();
    this.#controller = new AbortController();
  }
}
