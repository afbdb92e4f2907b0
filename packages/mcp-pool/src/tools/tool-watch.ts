import { backoff, isRecord, listPages, messageOf, RPC_CODE, type Tool } from "@hooman/core";
import type { McpClient } from "../connection/rpc-client.ts";
import { ServerError } from "../errors.ts";

/** A `list_changed` this soon after a listing may have been caused by that listing. */
const ECHO_MS = 1000;
/** Each listing that follows closely on the last adds to a score. Past `tolerated`, listings are put off. */
const ECHO_SCORE = { changed: 1, unchanged: 5, tolerated: 10 };
const FIRST_RECHECK_MS = 5000;
const LONGEST_RECHECK_MS = 3_600_000;

export interface ToolWatchHost {
  /** Returns whether the list differs from the one before. */
  onTools(tools: Tool[]): boolean;
  onFailure(message: string): void;
  onProblem(message: string): void;
}

/**
 * Keeps one connection's tool list fresh. Some servers announce a change whenever they are listed. Such an echo
 * cannot be told from news, so it is never ignored, but checked ever more rarely until real news arrives.
 */
export class ToolWatch {
  readonly #client: McpClient;
  readonly #host: ToolWatchHost;
  #state: "idle" | "listing" | "outdated" | "stopped" = "idle";
  #listedAt = Number.NEGATIVE_INFINITY;
  #echoScore = 0;
  #failures = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(client: McpClient, host: ToolWatchHost) {
    this.#client = client;
    this.#host = host;
  }

  refresh(): void {
    if (this.#state === "listing") this.#state = "outdated";
    if (this.#state !== "idle") return;
    if (performance.now() - this.#listedAt > ECHO_MS) this.#echoScore = 0;
    const excess = this.#echoScore - ECHO_SCORE.tolerated;
    if (excess <= 0) void this.#list();
    else this.#listAfter(Math.min(FIRST_RECHECK_MS * 2 ** (excess - 1), LONGEST_RECHECK_MS));
  }

  stop(): void {
    this.#state = "stopped";
    clearTimeout(this.#timer);
  }

  #listAfter(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#list(), ms);
  }

  async #list(): Promise<void> {
    clearTimeout(this.#timer);
    this.#state = "listing";
    this.#conclude(await this.#readPages().catch((error: Error) => error));
  }

  #conclude(outcome: Tool[] | Error): void {
    if (this.#state === "stopped") return;
    const isOutdated = this.#state === "outdated";
    this.#state = "idle";
    this.#listedAt = performance.now();
    if (outcome instanceof Error) {
      this.#echoScore += ECHO_SCORE.unchanged;
      this.#listAfter(backoff(++this.#failures));
      if (this.#failures === 1) this.#host.onFailure(`could not list its tools: ${messageOf(outcome)}`);
      return;
    }
    this.#failures = 0;
    this.#echoScore += this.#host.onTools(outcome) ? ECHO_SCORE.changed : ECHO_SCORE.unchanged;
    if (isOutdated) this.refresh();
  }

  async #readPages(): Promise<Tool[]> {
    const request = (params: object): Promise<unknown> =>
      this.#client.request("tools/list", params).catch(emptyIfUnknown);
    const pages: unknown[][] = [];
    for await (const page of listPages("tools", request)) pages.push(page);
    const listed = pages.flat();
    const named = listed.filter((tool): tool is Tool => isRecord(tool) && typeof tool.name === "string");
    if (named.length < listed.length) this.#host.onProblem("listed a tool without a name, which is left out");
    return [...new Map(named.map((tool) => [tool.name, tool])).values()];
  }
}

function emptyIfUnknown(error: unknown): object {
  if (error instanceof ServerError && error.code === RPC_CODE.methodNotFound) return { tools: [] };
  throw error;
}
