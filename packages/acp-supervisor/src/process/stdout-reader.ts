import { isRecord, messageOf, parseExactJson, parseJson } from "@hooman/core";

/** Tells JSON from an object that an agent prints for debugging, whose keys have no quotes. */
const JSON_OBJECT = /^\s*\{\s*"/;
const MESSAGE_START = /\{\s*"(?:jsonrpc|id|method|params|result|error)"/g;
const MAX_STARTS = 8;
/** Keeping a longer message for comparison would hold its memory until the agent writes again. */
const MAX_COMPARED = 65_536;
const PART_OF_A_MESSAGE = /"(?:jsonrpc|sessionId|sessionUpdate)"\s*:/;

export interface StdoutHandlers {
  onMessage(message: object): void;
  /** Output that is no part of the protocol. */
  onStray(text: string): void;
  /** A line that held a message, or part of one, which cannot be read. */
  onLost(fault: string, line: string): void;
}

/**
 * Reads an agent's stdout, which should hold nothing but messages. Agents and their plugins print to it anyway.
 * Output without a line break, such as "Loading...", shares its line with a message, which is then recovered.
 */
export class StdoutReader {
  readonly #handlers: StdoutHandlers;
  /** The agent logs the messages that it sends or gets, so one with text around it is only a copy. */
  #logsMessages = false;
  /** The last message, for as long as the next line could be a copy of it. */
  #last: { readonly json: string; readonly labelled: boolean } | undefined;

  constructor(handlers: StdoutHandlers) {
    this.#handlers = handlers;
  }

  read(line: string): void {
    let fault = "is mixed with other output";
    let message: object | undefined;
    try {
      if (JSON_OBJECT.test(line)) message = parse(line) as object;
    } catch (error) {
      fault = `is malformed (${messageOf(error)})`;
    }
    if (message) this.#deliver(message, line, "");
    else if (!this.#recover(line)) {
      if (JSON_OBJECT.test(line) || (!this.#logsMessages && PART_OF_A_MESSAGE.test(line)))
        this.#handlers.onLost(fault, line);
      else this.#handlers.onStray(line);
    }
  }

  #recover(line: string): boolean {
    if (this.#logsMessages) return false;
    const end = line.lastIndexOf("}") + 1;
    let attempts = 0;
    for (const { index } of line.matchAll(MESSAGE_START)) {
      if (++attempts > MAX_STARTS) break;
      const json = line.slice(index, end);
      const message = messageIn(json);
      if (!message) continue;
      const before = line.slice(0, index);
      // The start of another message was cut off by this one.
      if (PART_OF_A_MESSAGE.test(before)) this.#handlers.onLost("was cut off by another", before);
      else this.#handlers.onStray(before + line.slice(end));
      // Only we send `initialize`.
      if (message.method === "initialize") this.#logsMessages = true;
      else this.#deliver(message, json, before);
      return true;
    }
    return false;
  }

  /** A log has a label before each message, as in "send: {…}", and comes right before or after the real one. */
  #deliver(message: object, json: string, before: string): void {
    const labelled = /[\s:]$/.test(before);
    const last = this.#last;
    const isCopy = last !== undefined && last.labelled !== labelled && last.json === json;
    this.#last = isCopy || json.length > MAX_COMPARED ? undefined : { json, labelled };
    if (!isCopy) this.#handlers.onMessage(message);
    else if ("id" in message) this.#logsMessages = true;
  }
}

/** An approval must show a tool's arguments exactly, and match the call that then reaches the proxy. */
function parse(json: string): unknown {
  return json.includes('"session/request_permission"') ? parseExactJson(json) : parseJson(json);
}

function messageIn(json: string): Record<string, unknown> | undefined {
  try {
    const message = parse(json);
    return isRecord(message) && message.jsonrpc === "2.0" ? message : undefined;
  } catch {
    return undefined; // The brace belongs to the other output.
  }
}
