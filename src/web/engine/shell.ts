/** A shell as the page drives it. Its board's hints and reviews go to a second engine, which can be ended. */

import { Observed } from "../page/observed";
import { text } from "../page/text";
import { warn } from "../page/warnings";
import { type Files, readOnly } from "../storage/files";
import { Engine, type Listener } from "./engine";
import type { Change, Job, Outcomes, Progress, Request, State } from "./protocol";
import type { Press } from "./screen";

/** How long a job that nobody waits for may go on, since a new engine starts with nothing cached. */
const GRACE_MS = 300;
/** Work that is done sooner is not shown as work. */
const SLOW_MS = 400;

/** Work that is taking a while, and how far it has got if it says. */
export type Work = { progress?: Progress };

/** Shows what goes wrong where no place shows it. */
export const warnOfTrouble: Listener = (message) => {
  if (message.kind === "warning") warn(message.data);
  if (message.kind === "failure") warn(message.data.text);
};

export class Shell {
  readonly state = new Observed<State | undefined>(undefined);
  /** What the shell itself is busy with. */
  readonly work = new Observed<Work | undefined>(undefined);
  /** How far the board's job has got. */
  readonly jobProgress = new Observed<Progress | undefined>(undefined);
  private readonly engine: Engine;
  private readonly solver: Engine;
  private running: Job | undefined;
  /** Settles when the solver is free. */
  private solved = Promise.resolve();
  private isClosed = false;

  constructor(
    files: Files,
    private readonly hear: Listener = warnOfTrouble,
  ) {
    this.engine = new Engine(files);
    this.solver = new Engine(readOnly(files));
  }

  get isBusy(): boolean {
    return this.engine.isBusy;
  }

  /** Asks something that changes no game. */
  async ask<R extends Exclude<Request, Change>>(
    request: R,
    hear = warnOfTrouble,
  ): Promise<Outcomes[R["kind"]] | undefined> {
    return (await this.engine.ask(request, hear)) ?? undefined;
  }

  /** Makes a change. If the program ends meanwhile, a new one goes on from before it, and this is false. */
  async send(change: Change, hear: Listener = this.hear): Promise<boolean> {
    if (await this.attempt(change, hear)) return true;
    const last = this.state.value;
    if (!last || this.isClosed || this.engine.isBusy) return false;
    const game = last.screen && last.playing?.stored;
    const restore: Change = { kind: "restore", data: last.bookmark };
    // The board stays as it is drawn until its game is back.
    if (game) void this.engine.ask(restore, hear);
    await this.attempt(game ? { kind: "resume", data: game } : restore, hear);
    return false;
  }

  press(press: Press): void {
    void this.send({ kind: "press", data: press });
  }

  /** Stops what the shell itself is doing. What it has stored stays. */
  stop(): void {
    this.engine.stop();
  }

  /** Stops the hint or review that the board waits for. */
  stopJob(): void {
    const job = this.state.value?.screen?.job;
    this.solver.stop();
    if (job) this.fail(job, text.work.stopped);
  }

  /** Ends both engines for good. */
  close(): void {
    this.isClosed = true;
    this.engine.stop();
    this.solver.stop();
  }

  private async attempt(change: Change, hear: Listener): Promise<boolean> {
    if (this.isClosed) return false;
    const timer = setTimeout(() => this.work.set(this.work.value ?? {}), SLOW_MS);
    const state = await this.engine.ask(change, (message) => {
      if (message.kind !== "progress") hear(message);
      else if (this.work.value) this.work.set({ progress: message.data });
    });
    clearTimeout(timer);
    if (this.work.value) this.work.set(undefined);
    if (state) {
      this.state.set(state);
      this.follow(state);
    }
    return state !== undefined;
  }

  private follow(state: State): void {
    const stale = this.running;
    if (stale && (state.job || stale.number !== state.screen?.job)) {
      setTimeout(() => this.running === stale && this.solver.stop(), GRACE_MS);
    }
    if (state.job) void this.solve(state.job);
  }

  private solve(job: Job): Promise<void> {
    this.solved = this.solved.then(async () => {
      const isAwaited = (): boolean => !this.isClosed && this.state.value?.screen?.job === job.number;
      if (!isAwaited()) return;
      this.running = job;
      let failure: string | undefined;
      const answer = await this.solver.ask({ kind: "work", data: job }, (message) => {
        if (message.kind === "progress") this.jobProgress.set(message.data);
        if (message.kind === "failure") failure = message.data.text;
      });
      this.running = undefined;
      this.jobProgress.set(undefined);
      if (!isAwaited()) return;
      if (answer) void this.send({ kind: "answer", data: answer });
      else if (failure) this.fail(job.number, failure);
    });
    return this.solved;
  }

  private fail(job: number, cause: string): void {
    void this.send({ kind: "answer", data: { job, finding: { kind: "failure", data: cause } } });
  }
}
