// Answers the questions that take a search: small boards here and at once, the others in a worker.
//
// The page asks for what it needs each time it is drawn, and is drawn again when an answer comes.
// A busy worker reads no messages, so a search is stopped by ending the worker.

import type { News } from "../package/host.js";
import { respond, type Board, type Searches } from "./library.js";
import type { Reply } from "./worker.js";

/** `MOST_CELLS_UNASKED` in `src/page.rs`. Their tables take a tenth of a second at most. */
const MOST_CELLS_HERE = 10;
const MOST_ANSWERS_KEPT = 40;
/** How long a search that is no longer wanted may go on, since its worker's tables end with it. */
const MS_OF_GRACE = 400;
const MS_OF_GRACE_WITH_A_LARGE_TABLE = 10_000;

export type Halt = "stopped" | "noMemory" | "failed";

/** A search or a build, and how it stands. */
export interface Job extends News {
  name: keyof Searches;
  goal: Board;
  /** The JSON that the library reads. */
  question: string;
  halt?: Halt;
}

export class Searcher {
  #answers = new Map<string, unknown>();
  #worker?: Worker;
  #hasLargeTable = false;
  /** The first question of this drawing that has no answer yet. */
  #asked?: Job;
  /** The same for the last whole drawing. It remembers a halt, until it is not asked any more. */
  #wanted?: Job;
  #running?: Job;
  #graceTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly onChange: () => void) {}

  /** What the visitor is waiting for. */
  get job(): Job | undefined {
    return this.#running?.name === "build" ? this.#running : this.#wanted;
  }

  /** The answer, or `undefined` if it is not known yet. */
  ask<N extends keyof Searches>(name: N, ...details: Parameters<Searches[N]>) {
    const job = newJob(name, details);
    if (!this.#answers.has(job.question)) {
      if (job.goal.flat().length > MOST_CELLS_HERE) this.#asked ??= job;
      else this.#keep(job, respond(job.question));
    }
    const answer = this.#answers.get(job.question) as ReturnType<Searches[N]> | undefined;
    // The next deal must differ.
    if (name === "deal") this.#answers.delete(job.question);
    return answer;
  }

  /** Ends a drawing, and sets the worker to what that lacked. */
  settle(): void {
    const known = [this.#running, this.#wanted];
    this.#wanted =
      known.find((job) => job && job.question === this.#asked?.question) ?? this.#asked;
    this.#asked = undefined;
    if (!this.#running) {
      if (this.#wanted && !this.#wanted.halt) this.#run(this.#wanted);
    } else if (this.#running === this.job) {
      this.#endGrace();
    } else {
      const grace = this.#hasLargeTable ? MS_OF_GRACE_WITH_A_LARGE_TABLE : MS_OF_GRACE;
      this.#graceTimer ??= setTimeout(() => this.#halt(), grace);
    }
  }

  stop(): void {
    this.#halt("stopped");
  }

  /** Forgets a halt, so that the next drawing searches again. */
  resume(): void {
    this.#wanted = undefined;
  }

  build(): void {
    if (!this.#wanted) return;
    if (this.#running) this.#endWorker();
    this.#run(newJob("build", [this.#wanted.goal]));
    this.resume();
    this.onChange();
  }

  #run(job: Job): void {
    if (!this.#worker) {
      this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      this.#worker.onerror = () => this.#halt("failed");
      this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
    }
    this.#running = job;
    this.#worker.postMessage(job.question);
  }

  #receive(reply: Reply): void {
    const job = this.#running;
    if (!job) return;
    if ("news" in reply) {
      Object.assign(job, reply.news);
    } else if ("answer" in reply) {
      this.#keep(job, reply.answer);
      this.#hasLargeTable ||= job.name === "build";
      this.#running = undefined;
      this.#endGrace();
    } else {
      const reason = reply.kind === "memory" ? "noMemory" : "failed";
      return this.#halt(job === this.job ? reason : undefined);
    }
    this.onChange();
  }

  #keep(job: Job, answer: unknown): void {
    this.#answers.set(job.question, answer);
    const [oldest] = this.#answers.keys();
    if (this.#answers.size > MOST_ANSWERS_KEPT) this.#answers.delete(oldest);
  }

  /** Without a reason, the wanted search begins in a new worker. */
  #halt(reason?: Halt): void {
    this.#endWorker();
    if (this.#wanted) this.#wanted.halt ??= reason;
    this.onChange();
  }

  #endWorker(): void {
    this.#worker?.terminate();
    [this.#worker, this.#running, this.#hasLargeTable] = [undefined, undefined, false];
    this.#endGrace();
  }

  #endGrace(): void {
    clearTimeout(this.#graceTimer);
    this.#graceTimer = undefined;
  }
}

function newJob(name: keyof Searches, details: [Board, ...unknown[]]): Job {
  return { name, goal: details[0], question: JSON.stringify({ [name]: details }) };
}
