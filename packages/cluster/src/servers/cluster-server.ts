import { createHash, randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { CAPABILITY, METHOD } from "@hooman/channel-protocol";
import type { PoolEvents, ServerView } from "@hooman/mcp-pool";
import type { EventEmitter } from "eventemitter3";
import type { Bid, Place, Report } from "./placement.ts";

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
  #proved: Bid["proved"];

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
    if (this.own) Object.assign(this.own, { connection: randomUUID(), status: undefined });
  }

  bid(mayTake: boolean): Bid {
    const { name: server, program, own } = this;
    return {
      server,
      program,
      mayTake,
      proved: own && this.#proved,
      report: own && JSON.stringify(this.shown),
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
