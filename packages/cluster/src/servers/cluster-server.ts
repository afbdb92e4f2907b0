import { createHash, randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { CAPABILITY, METHOD } from "@hooman/channel-protocol";
import type { PoolEvents, ServerView } from "@hooman/mcp-pool";
import type { EventEmitter } from "eventemitter3";
import { type Bid, type Place, type Report, TERMINAL } from "./placement.ts";

/** How many more checks, one at each heartbeat, must find a server down than up. */
const FAILING = 5;
const SECOND_CHANCE_MS = 600_000;

/** One configured server as this node sees it, wherever it runs. */
export class ClusterServer<Entry> {
  readonly name: string;
  readonly program: string;
  entry: Entry;
  index = 0;
  place: Place = { is: "nowhere" };
  /** What is known of the process or connection on this node, while there is one. */
  own: { connection?: string; listed: boolean; status?: unknown } | undefined;
  /** What this node's listeners were last told. */
  shown: Report;
  /** How many are under way on this node. */
  requests = 0;
  #proved: Bid["proved"];
  /** It sends again what was not acknowledged, so stopping it loses nothing. */
  #resends = false;
  #failures = 0;
  /** When it was last failing on this node, unless it has recovered since. */
  #failedAt: number | undefined;

  constructor(name: string, entry: Entry, program: unknown) {
    this.name = name;
    this.entry = entry;
    this.program = createHash("sha256").update(JSON.stringify(program)).digest("hex");
    this.shown = { view: { name, index: 0, state: "starting", tools: [] }, listed: false };
  }

  connected({ capabilities }: ServerView): void {
    const experimental = Object(capabilities?.experimental);
    this.#proved =
      CAPABILITY.channel in experimental || CAPABILITY.claudeChannel in experimental ? "channel" : "plain";
    this.#resends = Boolean(experimental[CAPABILITY.ack]);
    if (this.own) Object.assign(this.own, { connection: randomUUID(), status: undefined });
  }

  /** A node on which it keeps failing offers to run it again only once it fails elsewhere too. */
  checkHealth(): void {
    const { view, status } = this.shown;
    const isDown = view.state === "down" || Object(status).state === "down";
    const now = performance.now();
    if (!this.own) {
      this.#failures = 0;
      if (isDown && now - (this.#failedAt ?? now) > SECOND_CHANCE_MS) this.#failedAt = undefined;
    } else if (isDown) {
      this.#failures = Math.min(this.#failures + 1, FAILING);
      if (this.#failures === FAILING) this.#failedAt = now;
    } else if (view.state === "connected") {
      this.#failures = Math.max(this.#failures - 1, 0);
      if (this.#failures === 0) this.#failedAt = undefined;
    }
  }

  bid(wish: Bid["wish"]): Bid {
    const { name: server, program, own } = this;
    return {
      server,
      wish: wish === "offers" && this.#failedAt !== undefined ? "stands by" : wish,
      program,
      proved: own && this.#proved,
      report: own && JSON.stringify(this.shown),
      runs: own !== undefined,
      movable: this.#resends && this.requests === 0 && server !== TERMINAL,
    };
  }

  /** Tells `events` what has changed, as a pool would. `local` is the view of this node's own connection. */
  show(local: ServerView | undefined, events: EventEmitter<PoolEvents>): void {
    const before = this.shown;
    const { view: latest, ...rest } = this.#report(local);
    const tools = isDeepStrictEqual(latest.tools, before.view.tools) ? before.view.tools : latest.tools;
    const view = { ...latest, index: this.index, tools };
    const { connection, status } = rest;
    const differs = (...keys: (keyof ServerView)[]): boolean =>
      keys.some((key) => view[key] !== before.view[key]);
    this.shown = { view, ...rest };
    if (before.connection && before.connection !== connection) events.emit("disconnected", this.name);
    if (differs("state", "detail")) events.emit("state", view);
    if (connection && before.connection !== connection) events.emit("connected", view);
    if (differs("tools", "instructions", "index")) events.emit("catalogue", this.name);
    const isNews = before.connection !== connection || !isDeepStrictEqual(status, before.status);
    if (!this.own && status && isNews) events.emit("notification", this.name, METHOD.status, status);
  }

  #report(local: ServerView | undefined): Report {
    const { own, place, shown } = this;
    if (!own && place.is === "elsewhere" && place.report) return place.report;
    const last = (place.report ?? shown).view;
    if (!own || !local)
      return { view: { ...last, state: "starting", detail: undefined }, listed: last.tools.length > 0 };
    // The tools that another node last saw stand in, for as long as this one has never listed them.
    const unlisted = local.tools.length === 0 && (!own.listed || local.state !== "connected");
    return {
      ...own,
      view: unlisted ? { ...last, ...local, detail: local.detail, tools: last.tools } : local,
    };
  }
}
