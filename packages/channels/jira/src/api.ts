/// <reference lib="esnext.array" />
import { httpFailure, PlatformClock, RetryLater, shorten } from "@hooman/channel-protocol/server";
import * as z from "zod";

const CALL_TIMEOUT_MS = 30_000;
const TRANSFER_TIMEOUT_MS = 5 * 60_000;
const PAGE_SIZE = 100;

export interface Site {
  readonly url: string;
  readonly authorization: string;
  /** What to do when Jira refuses the credentials. */
  readonly renewal: string;
}

type Query = Readonly<Record<string, string | number | boolean | undefined>>;

export interface Page<Item> {
  readonly items: Item[];
  /** Where the next page starts, if there is one. */
  readonly next?: number;
  readonly total: number;
}

const errorSchema = z.object({
  errorMessages: z.array(z.string()).default([]),
  errors: z.record(z.string(), z.string()).default({}),
  message: z.string().optional(),
});
const pagingSchema = z.looseObject({ total: z.number().optional(), isLast: z.boolean().optional() });

/** Jira Cloud's REST API. A path is below `/rest/api/3/`, unless it starts with `agile/`. */
export class JiraApi {
  readonly clock: PlatformClock = new PlatformClock();
  readonly #site: Site;
  #pausedUntil = 0;

  constructor(site: Site) {
    this.#site = site;
  }

  /** An issue's page. Behind Atlassian's API gateway, the site's own address is not known. */
  linkTo(issue: string): string | undefined {
    return this.#site.url.includes("/ex/jira/") ? undefined : `${this.#site.url}/browse/${issue}`;
  }

  async get<T>(path: string, query: Query, schema: z.ZodType<T>): Promise<T> {
    return schema.parse(await (await this.#fetch(path, query, {})).json());
  }

  /** Returns the response's JSON, if it has any. */
  async send(method: "POST" | "PUT", path: string, body: object): Promise<unknown> {
    const init = { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    const text = await (await this.#fetch(path, {}, init)).text();
    return text ? JSON.parse(text) : undefined;
  }

  /** One page of a list whose items are under `key`. Jira may give fewer than were asked for. */
  async page<Item>(path: string, query: Query, key: string, item: z.ZodType<Item>): Promise<Page<Item>> {
    const { total = 0, isLast, [key]: listed } = await this.get(path, query, pagingSchema);
    const items = z.array(item).parse(listed);
    const next = Number(query.startAt ?? 0) + items.length;
    const last = items.length === 0 || (isLast ?? next >= total);
    return { items, next: last ? undefined : next, total };
  }

  /** Every item from `query.startAt` on. A page is fetched only when it is reached. */
  async *all<Item>(path: string, query: Query, key: string, item: z.ZodType<Item>): AsyncGenerator<Item> {
    for (let startAt: number | undefined = Number(query.startAt ?? 0); startAt !== undefined; ) {
      const page: Page<Item> = await this.page(path, { ...query, startAt, maxResults: PAGE_SIZE }, key, item);
      yield* page.items;
      startAt = page.next;
    }
  }

  /** The recent items of a list that Jira gives only oldest first. If the last page has an old item, it is enough. */
  async latest<Item>(
    path: string,
    key: string,
    item: z.ZodType<Item>,
    isOld: (item: Item) => boolean,
  ): Promise<Item[]> {
    const from = (startAt: number): Promise<Item[]> =>
      Array.fromAsync(this.all(path, { startAt }, key, item));
    const { items, next, total } = await this.page(path, { maxResults: PAGE_SIZE }, key, item);
    if (next === undefined) return items;
    const last = total > 2 * next ? await from(total - next) : [];
    return last.some(isOld) ? last : [...items, ...(await from(next))];
  }

  /** Without `redirect=false`, Jira sends us on to another host for the bytes. */
  download(attachment: string): Promise<Response> {
    const signal = AbortSignal.timeout(TRANSFER_TIMEOUT_MS);
    return this.#fetch(
      `attachment/content/${attachment}`,
      { redirect: false },
      { signal, headers: { accept: "*/*" } },
    );
  }

  async upload(issue: string, file: File): Promise<unknown> {
    const body = new FormData();
    body.set("file", file);
    const headers = { "x-atlassian-token": "no-check" };
    const init = { method: "POST", headers, body, signal: AbortSignal.timeout(TRANSFER_TIMEOUT_MS) };
    return (await this.#fetch(`issue/${issue}/attachments`, {}, init)).json();
  }

  async #fetch(path: string, query: Query, init: RequestInit): Promise<Response> {
    const pause = this.#pausedUntil - performance.now();
    if (pause > 0) throw new RetryLater(pause, { everywhere: true });
    const url = new URL(`${this.#site.url}/rest/${path.startsWith("agile/") ? "" : "api/3/"}${path}`);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(name, `${value}`);
    const headers = { accept: "application/json", ...init.headers, authorization: this.#site.authorization };
    const response = await fetch(url, { signal: AbortSignal.timeout(CALL_TIMEOUT_MS), ...init, headers });
    this.clock.observe(response);
    // With a bad token Jira can go on as an anonymous visitor, who finds no issues, and say so only here.
    const anonymous = /FAILED|DENIED/.test(response.headers.get("x-seraph-loginreason") ?? "");
    if (response.ok && !anonymous) return response;
    const status = anonymous ? 401 : response.status;
    const error = httpFailure({ status, headers: response.headers }, await this.#explain(status, response));
    if (error instanceof RetryLater) this.#pausedUntil = performance.now() + error.afterMs;
    throw error;
  }

  async #explain(status: number, response: Response): Promise<string> {
    // Some refusals are a page of HTML, and then the status has to do.
    const refusal = errorSchema.safeParse(await response.json().catch(() => null)).data;
    const fields = Object.entries(refusal?.errors ?? {}).map(([field, reason]) => `${field}: ${reason}`);
    const reasons = [refusal?.message ?? [], refusal?.errorMessages ?? [], fields].flat().join(" ");
    const advice = /scope/i.test(reasons)
      ? "The token needs the scopes read:jira-work, write:jira-work and read:jira-user."
      : { 401: this.#site.renewal, 403: "Give the account this permission in the project." }[status];
    return [`Jira answered ${status}.`, shorten(reasons, 1000), advice].filter(Boolean).join(" ");
  }
}
