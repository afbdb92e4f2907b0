import { PermanentError, type PlatformClock, RetryLater } from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { Login } from "../settings.ts";
import { Cache } from "./cache.ts";
import { type Call, Connection } from "./connection.ts";
import { type Credentials, credentialsOf } from "./credentials.ts";
import { absent, Forbidden, NotFound } from "./refusals.ts";
import { repositorySchema } from "./resources.ts";

const CACHED_CHARACTERS = 16 * 2 ** 20;
const DOWNLOAD_TIMEOUT_MS = 120_000;

type Query = Readonly<Record<string, string | number | undefined>>;

interface Answer {
  readonly etag?: string;
  readonly text: string;
  /** The query of the next page, if there is one. */
  readonly next?: string;
}

const graphSchema = z.object({
  data: z.unknown().optional(),
  errors: z.array(z.object({ type: z.string().optional(), message: z.string() })).default([]),
});

/** GitHub's API. Every call is about one repository, and a path is below `/repos/OWNER/NAME`. */
export class GitHubApi {
  readonly clock: PlatformClock;
  readonly #connection: Connection;
  readonly #credentials: Credentials;
  /** An answer that has not changed comes as a 304, which costs none of the hourly quota. */
  readonly #answers = new Cache<Answer>(CACHED_CHARACTERS);
  #self: string | undefined;

  constructor(url: string, login: Login) {
    const renewal =
      "app" in login
        ? "Check GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY."
        : "Put a current token in GITHUB_TOKEN.";
    this.#connection = new Connection(url, renewal);
    this.#credentials = credentialsOf(login, this.#connection);
    this.clock = this.#connection.clock;
  }

  /** Our own login. */
  async self(): Promise<string> {
    this.#self ??= await this.#credentials.identify().catch((error) => {
      throw error instanceof NotFound || error instanceof SyntaxError
        ? new Error("GITHUB_API_URL is not GitHub's API. An enterprise server's ends in /api/v3.")
        : error;
    });
    return this.#self;
  }

  async get<T>(repo: string, path: string, schema: z.ZodType<T>, query: Query = {}): Promise<T> {
    return schema.parse(JSON.parse((await this.#read(repo, path, searchOf(query))).text));
  }

  /** The pages of a list. Each is fetched only when it is reached. */
  async *pages<Page>(
    repo: string,
    path: string,
    schema: z.ZodType<Page>,
    query: Query = {},
  ): AsyncGenerator<Page> {
    for (let search: string | undefined = searchOf({ per_page: 100, ...query }); search !== undefined; ) {
      const answer: Answer = await this.#read(repo, path, search);
      yield schema.parse(JSON.parse(answer.text));
      search = answer.next;
    }
  }

  async all<Item>(repo: string, path: string, item: z.ZodType<Item>, query?: Query): Promise<Item[]> {
    const items: Item[] = [];
    for await (const page of this.pages(repo, path, z.array(item), query)) items.push(...page);
    return items;
  }

  async post<T>(repo: string, path: string, body: object, schema: z.ZodType<T>): Promise<T> {
    const response = await this.#request(repo, `repos/${repo}${path}`, { method: "POST", body });
    return schema.parse(await response.json());
  }

  async delete(repo: string, path: string): Promise<void> {
    await (await this.#request(repo, `repos/${repo}${path}`, { method: "DELETE" })).arrayBuffer();
  }

  /** GitHub sends us on to another host for the bytes, which gets no token. */
  async download(repo: string, path: string): Promise<Response> {
    const response = await this.#request(repo, `repos/${repo}${path}`, {});
    const location = response.headers.get("location");
    return location ? fetch(location, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) }) : response;
  }

  async graphql<T>(repo: string, query: string, variables: object, schema: z.ZodType<T>): Promise<T> {
    const response = await this.#request(repo, "graphql", { method: "POST", body: { query, variables } });
    const { data, errors } = graphSchema.parse(await response.json());
    const [error] = errors;
    if (!error) return schema.parse(data);
    if (error.type?.startsWith("RATE_LIMIT")) throw this.#connection.pauseAfter(response);
    throw new (error.type === "NOT_FOUND" ? NotFound : Error)(`GitHub answered: ${error.message}`);
  }

  /** Asked each time, since a repository can be made public at any moment. An internal one is private. */
  async isPrivate(repo: string): Promise<boolean> {
    return (await this.get(repo, "", repositorySchema)).private;
  }

  /** For `catch`, where a missing thing is an answer. It is none if all of the repository is hidden from us. */
  async absentFrom(repo: string, error: unknown): Promise<undefined> {
    absent(error);
    await this.get(repo, "", repositorySchema);
  }

  /**
   * Runs `attempt`, whose failure is not permanent if our account lacks a permission or cannot see the repository.
   * Those get fixed, and a message or an answer should wait for that.
   */
  async awaitingAccess<T>(repo: string, attempt: () => Promise<T>): Promise<T> {
    try {
      return await attempt();
    } catch (error) {
      // The repository may have come back just now, so only a second refusal is final.
      if (error instanceof NotFound && (await this.get(repo, "", repositorySchema).catch(absent)))
        return attempt();
      throw error instanceof NotFound || error instanceof Forbidden ? new Error(error.message) : error;
    }
  }

  async #read(repo: string, path: string, search: string): Promise<Answer> {
    const address = `repos/${repo}${path}${search}`;
    const known = this.#answers.get(address);
    const response = await this.#request(repo, address, { etag: known?.etag });
    if (known && response.status === 304) return known;
    const { headers } = response;
    // Only its query is taken, so that the token goes to no other address.
    const next = /<[^>?]*(\?[^>]*)>;\s*rel="next"/.exec(headers.get("link") ?? "")?.[1];
    const text = await response.text();
    // A full page keeps its ETag when another page is added behind it, so its links would go stale.
    const isFull = !next && isFullPage(text, search);
    const answer = { etag: (!isFull && headers.get("etag")) || undefined, text, next };
    if (answer.etag) this.#answers.set(address, answer, text.length + address.length);
    return answer;
  }

  async #request(repo: string, path: string, call: Omit<Call, "token">): Promise<Response> {
    const token = await this.#credentials.tokenFor(repo);
    return this.#connection.request(path, { ...call, token }).catch((error) => {
      if (!(error instanceof PermanentError || error instanceof RetryLater))
        this.#credentials.discard?.(repo);
      throw error;
    });
  }
}

function searchOf(query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `?${new URLSearchParams(given as [string, string][])}` : "";
}

function isFullPage(text: string, search: string): boolean {
  const size = new URLSearchParams(search).get("per_page");
  return size !== null && JSON.parse(text).length === Number(size);
}
