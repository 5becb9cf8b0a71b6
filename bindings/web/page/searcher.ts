// Answers the questions that take a search: small boards here and at once, the others in a worker.
//
// The page asks for what it needs each time it is drawn, and is drawn again when an answer comes.
// A busy worker reads no messages, so a search is stopped by ending the worker.

import type { Progress } from "../package/host.js";
import { cellCount, respond, sizeOf, type Board, type Searches } from "./library.js";
import type { Reply } from "./worker.js";

/** The tables of these sizes take a tenth of a second at most. `src/page/mod.rs` has the same limit. */
const MOST_CELLS_HERE = 10;
const MOST_ANSWERS_KEPT = 40;
/** How long a search that is no longer wanted may go on, since its worker's tables end with it. */
const MS_OF_GRACE = 400;
const MS_OF_GRACE_WITH_A_LARGE_TABLE = 10_000;

/** Nearly every 4x4 board takes less than this. For the others, a table is worth offering. */
const MS_BEFORE_OFFERING_A_TABLE = 3000;

/** Why a job ended without an answer. */
export type Halt = "stopped" | "noMemory" | "failed";

/** A search or a build, and how far it has come. */
export interface Job extends Progress {
  name: keyof Searches;
  goal: Board;
  /** The JSON that the library reads. */
  question: string;
  /** When the worker began it, by `performance.now()`. */
  began?: number;
  halt?: Halt;
}

export class Searcher {
  #answers = new Map<string, unknown>();
  #worker?: Worker;
  #hasLargeTable = false;
  /** The first question that had no answer, in the drawing that is under way. */
  #asked?: Job;
  /** The same for the last whole drawing. It keeps its halt, so that it isn't started again. */
  #wanted?: Job;
  /** What the worker is doing. */
  #running?: Job;
  #graceTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly onChange: () => void) {}

  /** What the person is waiting for. */
  get job(): Job | undefined {
    return this.#running?.name === "build" ? this.#running : this.#wanted;
  }

  /** Whether that is a long search which the 15-puzzle's table would speed up. */
  get wantsTable(): boolean {
    const { job } = this;
    if (!job?.began || job !== this.#running || job.name === "build") return false;
    const isLong = performance.now() - job.began > MS_BEFORE_OFFERING_A_TABLE;
    return isLong && sizeOf(job.goal) === "4x4" && !this.#hasLargeTable;
  }

  /** The answer, or `undefined` if it is not known yet. */
  ask<Name extends keyof Searches>(
    name: Name,
    ...details: Parameters<Searches[Name]>
  ): ReturnType<Searches[Name]> | undefined {
    const job = newJob(name, details);
    if (!this.#answers.has(job.question)) {
      if (cellCount(job.goal) > MOST_CELLS_HERE) this.#asked ??= job;
      else this.#keep(job.question, respond(job.question));
    }
    const answer = this.#answers.get(job.question) as ReturnType<Searches[Name]> | undefined;
    // A random puzzle is used once. Any other answer is now the last to be forgotten.
    if (name === "generate") this.#answers.delete(job.question);
    else if (answer !== undefined) this.#keep(job.question, answer);
    return answer;
  }

  /** Ends a drawing of a puzzle with this goal, and sets the worker to what the drawing lacked. */
  startWanted(goal: Board): void {
    const question = this.#asked?.question;
    const known = [this.#running, this.#wanted].find((job) => job && job.question === question);
    this.#wanted = known ?? this.#asked;
    this.#asked = undefined;

    // A table serves every puzzle of its size, and no other.
    const isBuildUseless =
      this.#running?.name === "build" && sizeOf(this.#running.goal) !== sizeOf(goal);
    if (isBuildUseless) this.#endWorker();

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

  /** Builds the table for the wanted search. The search then begins again. */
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
    job.began = performance.now();
    this.#worker.postMessage(job.question);
  }

  #receive(reply: Reply): void {
    const job = this.#running;
    if (!job) return;
    if ("errorKind" in reply) {
      const reason = reply.errorKind === "memory" ? "noMemory" : "failed";
      return this.#halt(job === this.job ? reason : undefined);
    }
    if ("progress" in reply) {
      Object.assign(job, reply.progress);
    } else {
      this.#keep(job.question, reply.answer);
      this.#hasLargeTable ||= job.name === "build";
      this.#running = undefined;
      this.#endGrace();
    }
    this.onChange();
  }

  /** A map keeps the order of insertion, so its first answer is the one that was used longest ago. */
  #keep(question: string, answer: unknown): void {
    this.#answers.delete(question);
    this.#answers.set(question, answer);
    const [oldest] = this.#answers.keys();
    if (this.#answers.size > MOST_ANSWERS_KEPT) this.#answers.delete(oldest);
  }

  /** Ends the worker. Without a reason, the wanted search then begins in a new one. */
  #halt(reason?: Halt): void {
    this.#endWorker();
    if (this.#wanted) this.#wanted.halt ??= reason;
    this.onChange();
  }

  #endWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#running = undefined;
    this.#hasLargeTable = false;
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
