import { isRecord, parseExactJson } from "@hooman/core";
import { linesOf, withBody } from "../response-lines.ts";

type Json = Record<string, unknown>;

/**
 * Rewrites a chat completion into the strict stream that the AI SDK demands. Servers that call themselves
 * compatible bend the format in many small ways, and the SDK fails a whole answer over any of them.
 */
export function normalizeChatStream(response: Response): Response {
  return withBody(response, new ChatStream().events(response));
}

class ChatStream {
  /** The lines of a JSON object that is not complete yet. */
  #pending = "";
  #hasCalls = false;
  /** The ids of the calls so far, for a server that does not number them. */
  readonly #callIds: unknown[] = [];
  #hasFinishReason = false;
  /** Whether the last thing seen is one that servers send only after the whole answer. */
  #looksComplete = false;
  #isDone = false;

  async *events(response: Response): AsyncGenerator<string> {
    try {
      for await (const lines of linesOf(response)) {
        yield lines.map((line) => this.#read(line)).join("");
        if (this.#isDone) break;
      }
    } catch (error) {
      // A connection that breaks after the finish reason costs only the token counts.
      if (!this.#hasFinishReason) throw error;
    }
    if (this.#hasFinishReason) return;
    yield this.#endEvent();
    if (!this.#hasFinishReason && this.#looksComplete)
      yield this.#chunk({ choices: [{ finish_reason: "stop" }] });
  }

  #read(line: string): string {
    const data = line.startsWith("data:") ? line.slice(5).trim() : line;
    if (this.#isDone || /^(:|event:|id:|retry:)/.test(line)) return "";
    if (line === "") return this.#endEvent();
    if (data === "[DONE]") {
      this.#isDone = this.#looksComplete = true;
      return "";
    }
    // Anything else that is no JSON object is a keep-alive.
    if (!this.#pending && !data.startsWith("{")) return "";
    this.#pending += data;
    // An indented line cannot end the object, and trying each would take quadratic time.
    return /^\s/.test(data) || !data.endsWith("}") ? "" : (this.#parse() ?? "");
  }

  /** What cannot be parsed may have held words, so it is passed on for the SDK to fail on. */
  #endEvent(): string {
    if (!this.#pending) return "";
    const last = this.#parse() ?? (this.#hasFinishReason ? "" : event(this.#pending));
    this.#pending = "";
    return last;
  }

  #parse(): string | undefined {
    let chunk: Json;
    try {
      chunk = parseExactJson(this.#pending) as Json;
    } catch {
      this.#looksComplete = false;
      return undefined;
    }
    this.#pending = "";
    return this.#chunk(chunk);
  }

  #chunk({ error, choices, usage, x_groq, object, message }: Json): string {
    // Older vLLM puts the fields of an error at the top.
    const failure = error || (object === "error" && message);
    if (failure) return this.#hasFinishReason ? "" : event(JSON.stringify({ error: errorOf(failure) }));
    const [choice] = Array.isArray(choices) ? choices.filter(isRecord) : [];
    // A server that ignores `stream` sends one `message`, and some repeat it beside the last `delta`.
    const whole = choice?.delta ? undefined : choice?.message;
    const delta = deltaOf(choice?.delta ?? whole, this.#callIds);
    this.#hasCalls ||= delta.tool_calls !== undefined;
    const stated = typeof choice?.finish_reason === "string" ? choice.finish_reason : "";
    if (/error|abort/.test(stated)) return this.#chunk({ error: `its answer broke off (${stated})` });
    this.#hasFinishReason ||= stated !== "";
    const hasOutput = Boolean(
      delta.content || delta.tool_calls || delta.reasoning || delta.reasoning_content,
    );
    this.#looksComplete = Boolean(whole) || (!hasOutput && (this.#looksComplete || isRecord(usage)));
    const finish_reason = stated === "stop" && this.#hasCalls ? "tool_calls" : stated || null;
    const counts = usageOf(usage ?? (isRecord(x_groq) ? x_groq.usage : undefined));
    return event(
      JSON.stringify({
        choices: [{ index: 0, delta, finish_reason }],
        usage: counts,
        x_groq: { usage: counts },
      }),
    );
  }
}

function event(data: string): string {
  return `data: ${data}\n\n`;
}

function errorOf(error: unknown): Json {
  const fields = isRecord(error) ? error : { message: error };
  const message = typeof fields.message === "string" ? fields.message : JSON.stringify(error);
  return { ...fields, message, type: String(fields.type ?? "error") };
}

function deltaOf(delta: unknown, callIds: unknown[]): Json {
  if (!isRecord(delta)) return {};
  const { content, refusal, reasoning, reasoning_content, reasoning_details, tool_calls } = delta;
  const calls = Array.isArray(tool_calls)
    ? tool_calls.filter(isRecord).flatMap((call) => callDeltas(call, callIds))
    : [];
  return {
    content: Array.isArray(content) ? content : textIn(content),
    refusal: textIn(refusal),
    reasoning: textIn(reasoning),
    reasoning_content: textIn(reasoning_content),
    reasoning_details: reasoning_details ?? undefined,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
}

function callDeltas(
  { id, index: stated, function: called, extra_content }: Json,
  callIds: unknown[],
): Json[] {
  const { name, arguments: input } = isRecord(called) ? called : ({} as Json);
  if (name && !(id && callIds.includes(id))) callIds.push(id);
  const index =
    typeof stated === "number"
      ? stated
      : id && callIds.includes(id)
        ? callIds.indexOf(id)
        : callIds.length - 1;
  const json = isRecord(input) ? JSON.stringify(input) : (textIn(input) ?? "");
  const delta = (json: string): Json => ({
    id: id == null ? undefined : String(id),
    index,
    type: "function",
    function: { name: textIn(name), arguments: json },
    extra_content,
  });
  // OpenRouter's provider 3.1 loses malformed arguments that come together with the name.
  return name && json && !isJson(json)
    ? [delta(""), { index, function: { arguments: json } }]
    : [delta(json)];
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Only the counts that we use, since a null or a missing one among the rest fails the chunk. */
function usageOf(usage: unknown): Json | undefined {
  if (!isRecord(usage) || typeof usage.prompt_tokens !== "number") return undefined;
  const count = (from: unknown, name: string): number => (isRecord(from) && Number(from[name])) || 0;
  const { prompt_tokens, prompt_tokens_details: input, completion_tokens_details: output, cost } = usage;
  const completion_tokens = count(usage, "completion_tokens");
  return {
    prompt_tokens,
    completion_tokens,
    total_tokens: prompt_tokens + completion_tokens,
    prompt_tokens_details: {
      cached_tokens: count(input, "cached_tokens"),
      cache_write_tokens: count(input, "cache_write_tokens"),
    },
    completion_tokens_details: { reasoning_tokens: count(output, "reasoning_tokens") },
    cost: typeof cost === "number" ? cost : undefined,
  };
}

function textIn(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}
