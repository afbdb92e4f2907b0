import type { ChannelAnswer, ChannelRequest, LocalClient } from "@hooman/control";
import { literal, printable } from "@hooman/control/printable";
import type { ChatScreen } from "@hooman/dashboard";
import { QUOTE } from "../output/fit.ts";

const WORDS: Readonly<Record<string, readonly string[]>> = {
  allow_once: ["y", "yes"],
  allow_turn: ["t", "task"],
  allow_always: ["a", "always"],
  deny: ["n", "no"],
};

/** Approvals and questions at a terminal, shown one at a time so that an answer can mean only one. */
export class Requests {
  readonly #client: LocalClient;
  readonly #screen: ChatScreen;
  #waiting: ChannelRequest[] = [];

  constructor(client: LocalClient, screen: ChatScreen) {
    this.#client = client;
    this.#screen = screen;
    client.on("resolved", (id, outcome) => {
      const shown = this.#waiting[0]?.request_id === id;
      this.#waiting = this.#waiting.filter(({ request_id }) => request_id !== id);
      if (!shown) return;
      screen.print(screen.style("dim", `That request is over: ${printable(outcome)}.\n`));
      this.#show();
    });
  }

  add(request: ChannelRequest): void {
    if (this.#waiting.push(request) === 1) this.#show();
  }

  /** Takes `line` as the answer to the request that is shown. False if it is meant for the agent. */
  take(line: string): boolean {
    const [request] = this.#waiting;
    if (!request || /^\/(?!skip$)[a-z]+( \S+)?$/.test(line)) return false;
    const answer = line === "/skip" ? {} : answerIn(line, request);
    if (answer) {
      void this.#client.answer(request.request_id, answer);
      this.#waiting.shift();
      this.#show();
    } else this.#screen.print(`It still waits for one of these:\n${choices(request)}`);
    return true;
  }

  /** Refuses what is open, because no more input will come. */
  refuseAll(): void {
    for (const { request_id } of this.#waiting.splice(0)) {
      this.#screen.print("Refused, because there is no more input.");
      void this.#client.answer(request_id, {});
    }
  }

  #show(): void {
    const [request] = this.#waiting;
    const screen = this.#screen;
    screen.setPrompt(request === undefined ? "> " : request.type === "ask" ? "answer> " : "allow?> ");
    if (!request) return;
    const [title, ...details] =
      request.type === "ask"
        ? [printable(request.question)]
        : [
            `Approval needed: ${literal(request.tool_name)}`,
            request.description,
            request.attachment?.text ?? request.input_preview,
          ];
    const quoted = details.map((text) => literal(text).replace(/^/gm, QUOTE));
    screen.print([screen.style(["bold", "yellow"], title), ...quoted, choices(request)].join("\n"));
  }
}

/** What is typed to pick an option. An approval has letters, so that a stray number allows nothing. */
function keysOf({ type, options }: ChannelRequest): (readonly string[])[] {
  return options.map(({ id }, index) => (type === "permission" && WORDS[id]) || [String(index + 1)]);
}

function choices(request: ChannelRequest): string {
  const keys = keysOf(request);
  const keyed = request.options.map(({ label }, index) => `  [${keys[index]?.[0]}] ${printable(label)}`);
  return request.type === "permission"
    ? keyed.join("")
    : [...keyed, "  Type your answer, or /skip."].join("\n");
}

function answerIn(line: string, request: ChannelRequest): ChannelAnswer | undefined {
  const { type, options } = request;
  const word = line.toLowerCase();
  const option =
    options.find(({ label }) => label.toLowerCase() === word) ??
    options[keysOf(request).findIndex((keys) => keys.includes(word))];
  if (option) return { option: option.id };
  const reason = type === "permission" && /^(?:no|n)\s*[,.:;]\s*(\S.*)$/is.exec(line)?.[1];
  if (reason) return { option: "deny", text: reason };
  return type === "ask" && line !== "" ? { text: line } : undefined;
}
