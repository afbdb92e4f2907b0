import { type ProgressParams, statusText } from "@hooman/channel-protocol";
import { printable } from "@hooman/control/printable";
import type { ChatScreen } from "@hooman/dashboard";

const REDRAW_MS = 5000;

/** What stands above the prompt while a turn runs: its answer so far, its plan, its present step and its time. */
export class Preview {
  readonly #screen: ChatScreen;
  readonly #queued = new Set<string | undefined>();
  #working: { progress: ProgressParams; readonly since: number; readonly timer: NodeJS.Timeout } | undefined;

  constructor(screen: ChatScreen) {
    this.#screen = screen;
  }

  show(progress: ProgressParams): void {
    const { state, reply_id, meta } = progress;
    if (state === "queued") this.#queued.add(meta.thread);
    else this.#queued.delete(meta.thread);
    const isSame = this.#working?.progress.reply_id === reply_id;
    if (isSame === (state === "queued")) this.#stop();
    if (state === "working") {
      this.#working ??= {
        progress,
        since: performance.now(),
        timer: setInterval(() => this.#draw(), REDRAW_MS).unref(),
      };
      this.#working.progress = progress;
    }
    this.#draw();
  }

  /** The message with this id has been answered, or has joined the running turn. */
  end(id: string): void {
    this.#queued.delete(id);
    if (this.#working?.progress.meta.thread === id) this.#stop();
    this.#draw();
  }

  clear(): void {
    this.#stop();
    this.#screen.preview("", "");
  }

  #stop(): void {
    clearInterval(this.#working?.timer);
    this.#working = undefined;
  }

  #draw(): void {
    const queued = this.#queued.size;
    if (!this.#working) {
      this.#screen.preview("", queued > 0 ? "queued…" : "");
      return;
    }
    const { progress, since } = this.#working;
    const plan = statusText({ ...progress, activity: undefined }, performance.now() - since).split("\n");
    const facts = plan.pop()?.split(" · ").slice(1) ?? [];
    const status = [
      `${progress.activity ?? "working"}…`,
      ...facts,
      ...(queued > 0 ? [`${queued} queued`] : []),
    ];
    const text = [progress.text, ...plan].filter(Boolean).join("\n");
    this.#screen.preview(printable(text), printable(status.join(" · ")));
  }
}
