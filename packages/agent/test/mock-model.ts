import { text as readText } from "node:stream/consumers";
import { listen } from "./listen.ts";
import { claudeSignature, refusalOf } from "./vendor-rules.ts";

export const WIRES = {
  anthropic: { provider: "anthropic", model: "claude-sonnet-5-5" },
  responses: { provider: "openai", model: "gpt-5" },
  chat: { provider: "openai", api: "chat", model: "gpt-4.1" },
  google: { provider: "google", model: "gemini-2.5-flash" },
  groq: { provider: "groq", model: "openai/gpt-oss-120b" },
  openrouter: { provider: "openrouter", model: "google/gemini-3-pro" },
  compatible: { provider: "openai-compatible", model: "qwen3" },
} as const;
export type Wire = keyof typeof WIRES;

export interface Reply {
  text?: string;
  thought?: string;
  /** A string is sent as the arguments just as it is. */
  calls?: [name: string, args: unknown][];
  inputTokens?: number;
  /** Chat formats only. */
  finish?: string;
  /** After the text, the stream stays open or is ended too soon. */
  ending?: "hang" | "break";
  error?: [status: number, message: string, headers?: Record<string, string>];
  /** A whole response, in the place of all the above. With `reset`, the connection breaks after it. */
  raw?: { body: string; status?: number; headers?: Record<string, string>; reset?: boolean };
}

export interface Request {
  // biome-ignore lint/suspicious/noExplicitAny: whichever format's body
  body: any;
  /** The body as it was sent. */
  text: string;
  headers: Record<string, unknown>;
  url: string | undefined;
}

export type Script = Reply[] | ((request: Request) => Reply);

/** Answers to what is no request for a reply, by path. */
export type Routes = Record<string, (body: unknown) => unknown>;

/**
 * A model on loopback that plays a script, in whichever wire format the path of a request asks for. What the real
 * service would refuse goes to `refused`, and takes no turn of the script.
 */
export async function mockModel(script: Script, routes: Routes = {}) {
  const refused: string[] = [];
  const requests: Request[] = [];
  const url = await listen(async (incoming, response) => {
    const [path, text] = [incoming.url ?? "", await readText(incoming)];
    const body = JSON.parse(text || "{}");
    const format = Object.entries(FORMATS).find(([ending]) => path.includes(ending))?.[1];
    if (!format)
      return void response.writeHead(routes[path] ? 200 : 404).end(JSON.stringify(routes[path]?.(body)));
    const fail = (status: number, message: string, headers?: Record<string, string>) => {
      const error = { message, type: "error", code: status, status: "FAILED" };
      response.writeHead(status, headers).end(JSON.stringify({ type: "error", error }));
    };
    const refusal = refusalOf(path, body);
    if (refusal) {
      refused.push(refusal[1]);
      return fail(...refusal);
    }
    const request = { body, text, headers: incoming.headers, url: incoming.url };
    const count = requests.push(request);
    const reply = typeof script === "function" ? script(request) : (script[count - 1] ?? { text: "Done." });
    if (reply.error) return fail(...reply.error);
    if (reply.raw) {
      const { body, status = 200, headers = { "content-type": "text/event-stream" }, reset } = reply.raw;
      response
        .writeHead(status, headers)
        .write(body, () => (reset ? response.socket?.end() : response.end()));
      return;
    }
    const calls = (reply.calls ?? []).map(([name, args], index) => ({
      id: `call_${count}_${index}`,
      name,
      args,
      json: typeof args === "string" ? args : JSON.stringify(args),
    }));
    const events = format({ inputTokens: 100, ...reply, calls }, body);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of reply.ending ? events.slice(0, path.includes("/messages") ? -2 : -1) : events)
      response.write(`data: ${JSON.stringify(event)}\n\n`);
    if (reply.ending !== "hang") response.end();
  });
  return { url, requests, refused };
}

type Played = Omit<Reply, "calls"> & { calls: { id: string; name: string; args: unknown; json: string }[] };

const pieces = (text = "") => text.match(/.{1,8}/gs) ?? [];

const FORMATS: Record<string, (reply: Played, body: Request["body"]) => object[]> = {
  "/messages": ({ text, thought, calls, inputTokens = 0 }, body) => {
    const signed = [
      { type: "thinking_delta", thinking: thought },
      { type: "signature_delta", signature: claudeSignature(body) },
    ];
    const blocks = [
      ...(thought ? [[{ type: "thinking", thinking: "" }, ...signed]] : []),
      ...(text
        ? [[{ type: "text", text: "" }, ...pieces(text).map((text) => ({ type: "text_delta", text }))]]
        : []),
      ...calls.map(({ id, name, json }) => [
        { type: "tool_use", id, name, input: {} },
        { type: "input_json_delta", partial_json: json },
      ]),
    ];
    const usage = { input_tokens: inputTokens - 40, cache_read_input_tokens: 40 };
    return [
      { type: "message_start", message: { id: "m", role: "assistant", usage } },
      ...blocks.flatMap(([content_block, ...deltas], index) => [
        { type: "content_block_start", index, content_block },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ]),
      {
        type: "message_delta",
        delta: { stop_reason: calls[0] ? "tool_use" : "end_turn" },
        usage: { output_tokens: 7 },
      },
      { type: "message_stop" },
    ];
  },

  "/responses": ({ text, thought, calls, inputTokens }) => {
    const item = (item: { id: string; [key: string]: unknown }, events: object[]) => [
      { type: "response.output_item.added", output_index: 0, item },
      ...events.map((event) => ({ ...event, item_id: item.id, output_index: 0, summary_index: 0 })),
      { type: "response.output_item.done", output_index: 0, item },
    ];
    const summary = [{ type: "response.reasoning_summary_text.delta", delta: thought }];
    const deltas = pieces(text).map((delta) => ({ type: "response.output_text.delta", delta }));
    const usage = {
      input_tokens: inputTokens,
      input_tokens_details: { cached_tokens: 40 },
      output_tokens: 7,
    };
    return [
      { type: "response.created", response: { id: "r", created_at: 1, model: "m" } },
      ...(thought ? item({ type: "reasoning", id: "rs", encrypted_content: "signed" }, summary) : []),
      ...(text ? item({ type: "message", id: "msg" }, deltas) : []),
      ...calls.flatMap(({ id, name, json }) =>
        item({ type: "function_call", id, call_id: id, name, arguments: json, status: "completed" }, []),
      ),
      { type: "response.completed", response: { usage } },
    ];
  },

  "/chat/completions": ({ text, thought, calls, inputTokens, finish }, { model }) => {
    const signed = { type: "reasoning.encrypted", data: "signed", format: "google-gemini-v1" };
    const deltas = [
      ...(thought ? [{ reasoning: thought }] : []),
      ...(model.startsWith("google/") ? [{ reasoning_details: [signed] }] : []),
      ...pieces(text).map((content) => ({ content })),
      ...calls.map(({ id, name, json }, index) => ({
        tool_calls: [{ index, id, type: "function", function: { name, arguments: json } }],
      })),
    ];
    const cached = { cached_tokens: 40 };
    return [
      ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
      {
        choices: [{ index: 0, delta: {}, finish_reason: finish ?? (calls[0] ? "tool_calls" : "stop") }],
        usage: {
          prompt_tokens: inputTokens,
          prompt_tokens_details: cached,
          completion_tokens: 7,
          cost: 0.25,
        },
      },
    ];
  },

  ":streamGenerateContent": ({ text, thought, calls, inputTokens }) => {
    const parts = [
      ...(thought ? [{ text: thought, thought: true }] : []),
      ...pieces(text).map((text) => ({ text })),
      ...calls.map(({ name, args }) => ({ functionCall: { name, args }, thoughtSignature: "signed" })),
    ];
    const usageMetadata = {
      promptTokenCount: inputTokens,
      cachedContentTokenCount: 40,
      candidatesTokenCount: 7,
    };
    return [
      ...parts.map((part) => ({ candidates: [{ content: { role: "model", parts: [part] } }] })),
      { candidates: [{ finishReason: "STOP" }], usageMetadata },
    ];
  },
};
