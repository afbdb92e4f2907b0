import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { type ChatCompletionRequest, type FixtureResponse, LLMock } from "@copilotkit/aimock";

export interface Call {
  name: string;
  arguments: object;
}

/** What the model does about a task: call a tool or several in turn and report the last result, fail, or think for ever. */
export type Plan = Call | Call[] | "fail" | "hang";

const TASK = /task-\d+/g;

/** A model that follows plans, on every vendor's wire format. */
export class Model {
  url = "";
  /** By task, all that the model was shown while working on it. */
  readonly shown = new Map<string, string>();
  /** By task, when it was first shown. */
  readonly reachedAt = new Map<string, number>();
  /** Each key that a request has carried. */
  readonly keys = new Set<string>();
  /** May answer a request with an error, in a form that every vendor's client reads. `wait` is in seconds. */
  refuse?: (body: string) => { status: number; type: string; message: string; wait?: number } | undefined;
  readonly #plans = new Map<string, Plan | undefined>();
  readonly #mock = new LLMock({ chunkSize: 1000, logLevel: "silent" });
  readonly #front = createServer(async (request, response) => {
    try {
      const { authorization, "x-api-key": anthropic, "x-goog-api-key": google } = request.headers;
      for (const key of [authorization?.replace("Bearer ", ""), anthropic, google])
        if (key) this.keys.add(String(key));
      const body = request.method === "POST" ? await text(request) : undefined;
      const headers = { "content-type": "application/json" };
      const refusal = body && this.refuse?.(body);
      if (refusal) {
        const { status, type, message, wait } = refusal;
        const waits =
          wait === undefined
            ? {}
            : { "retry-after": `${Math.ceil(wait)}`, "retry-after-ms": `${wait * 1000}` };
        const details =
          wait > 60 ? [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: `${wait}s` }] : [];
        const code = request.url.includes("enerateContent") ? status : type;
        response.writeHead(status, { ...headers, ...waits });
        response.end(JSON.stringify({ type: "error", error: { type, code, message, details } }));
        return;
      }
      const answer = await fetch(this.#mock.url + request.url, { method: request.method, headers, body });
      const whole = await answer.text();
      response.writeHead(answer.status, { "content-type": answer.headers.get("content-type") ?? "" });
      // Codex wants a tool's namespace in a field of its own, which aimock 1.44 cannot send.
      response.end(whole.replaceAll(/"name":"(mcp__\w+)\//g, '"namespace":"$1","name":"'));
    } catch {
      response.destroy(); // The agent hung up, or the test is over.
    }
  });

  async start() {
    this.#mock.on({ predicate: () => true }, (request) => this.#respond(request));
    await this.#mock.start();
    await once(this.#front.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#front.address() as AddressInfo).port}`;
    return this;
  }

  /** Returns the words that make the model follow `plan`. Without one, it just answers. */
  task(plan?: Plan) {
    const task = `task-${this.#plans.size + 1}`;
    this.#plans.set(task, plan);
    return task;
  }

  async stop() {
    this.#front.close().closeAllConnections();
    this.#stopped.resolve({ content: "Too late." });
    await this.#mock.stop();
  }

  readonly #stopped = Promise.withResolvers<FixtureResponse>();

  #respond({ messages, tools }: ChatCompletionRequest): FixtureResponse | Promise<FixtureResponse> {
    const tasksIn = (index: number) => JSON.stringify(messages[index]?.content ?? "").match(TASK) ?? [];
    const index = messages.findLastIndex(({ role }, index) => role === "user" && tasksIn(index).length > 0);
    const task = tasksIn(index).at(-1);
    // Agents also ask for titles and summaries, and offer no tools then.
    if (!task || !tools?.length) return { content: "A chat" };
    if (!this.shown.has(task)) this.reachedAt.set(task, performance.now());
    this.shown.set(task, (this.shown.get(task) ?? "") + JSON.stringify({ messages, tools }));
    const plan = this.#plans.get(task);
    const usage = {
      input_tokens: 1000,
      output_tokens: 100,
      prompt_tokens: 1000,
      completion_tokens: 100,
      promptTokenCount: 1000,
      candidatesTokenCount: 100,
    };
    const results = messages.slice(index).filter(({ role }) => role === "tool");
    if (plan === "hang") return this.#stopped.promise;
    if (plan === "fail")
      return { status: 400, error: { type: "invalid_request_error", message: "The model is unwell" } };
    const next = [plan ?? []].flat()[results.length];
    if (!next)
      return {
        content: `Done with ${task}. ${JSON.stringify(results.at(-1)?.content ?? "")}`.slice(0, 1500),
        usage,
      };
    return { toolCalls: [{ name: next.name, arguments: JSON.stringify(next.arguments) }], usage };
  }
}
