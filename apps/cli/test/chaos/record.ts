import { setTimeout as sleep } from "node:timers/promises";
import { FakeAgent, FakeChannel, rpcError } from "../harness/index.ts";

const WAITS = /runs once that is fixed|model is unavailable for now|could not be stored just now/;

/** The same numbers in [0, 1) for the same seed (Park and Miller's generator). */
export function seeded(seed) {
  let state = (seed % 0x7ffffffe) + 1;
  return () => {
    state = (state * 48271) % 0x7fffffff;
    return (state - 1) / 0x7ffffffe;
  };
}

/**
 * A channel that resends until it is acknowledged and an agent that answers, with all that either has seen.
 * Events are numbered, and an event's number is also its id, its text and its thread.
 */
export class ChaosRecord {
  channel = new FakeChannel();
  agent = new FakeAgent((turn) => this.#work(turn));
  /** By number: its session, how often it was prompted, and the replies to it by id. */
  events = [];
  faults = [];
  setbacks = { overloadedTurns: 0, refusedReplies: 0 };
  #unacknowledged = new Set();
  #lastPrompted = new Map();
  #lastReplied = new Map();
  #random;
  #setbackShare;

  /** `setbacks` is the share of turns that meet an overloaded model, and of replies that the platform refuses. */
  constructor(random, { setbacks = 0 } = {}) {
    this.#setbackShare = setbacks;
    this.#random = random;
    this.channel.stubborn = this.agent.stubborn = true;
    const { handlers } = this.channel;
    handlers["notifications/initialized"] = (_params, connection) => {
      connection.ready = true;
      this.resend();
    };
    handlers["notifications/hooman/channel/ack"] = ({ ids }) => {
      for (const id of ids) this.#unacknowledged.delete(Number(id));
    };
    handlers["hooman/channel/reply"] = (reply) => this.#hear(reply);
  }

  send(session) {
    const number = this.events.push({ session, prompts: 0, replies: new Map() }) - 1;
    this.#unacknowledged.add(number);
    this.#emit(number);
  }

  resend() {
    for (const number of this.#unacknowledged) this.#emit(number);
  }

  /** The numbers of the events that have neither an answer nor a notice that they were set aside. */
  get open() {
    return [...this.events.keys()].filter((number) => !this.events[number].end);
  }

  get setAside() {
    return [...this.events.keys()].filter((number) => this.events[number].end === "set-aside");
  }

  /** The ids of the channel's and the agent's processes that still run. */
  get survivors() {
    return [...this.channel.connections, ...this.agent.connections].flatMap(
      (connection) => connection.survivors,
    );
  }

  #emit(number) {
    const id = String(number);
    if (this.channel.ready) this.channel.say(id, { id, thread: id, session: this.events[number].session });
  }

  async #work({ content, text }) {
    const number = Number(content);
    const event = this.events[number];
    if (event.end) this.faults.push(`${number} ran again after its reply`);
    if (event.prompts > 0 && !text.includes("cut off"))
      this.faults.push(`${number} ran again without a note`);
    this.#inOrder(this.#lastPrompted, number, "prompted");
    const attempt = ++event.prompts;
    await sleep(this.#random() * 40);
    if (this.#meetsSetback("overloadedTurns")) throw rpcError(-32603, "API Error: 529 Overloaded");
    return `answer ${number}, try ${attempt}`;
  }

  #meetsSetback(kind) {
    return this.#setbackShare > 0 && this.#random() < this.#setbackShare && ++this.setbacks[kind];
  }

  #hear({ reply_id, kind, text, meta }) {
    if (this.#meetsSetback("refusedReplies"))
      throw rpcError(-32603, "Too many requests", { retry_after_ms: 1000 });
    const number = Number(meta.thread);
    const event = this.events[number];
    const earlier = event.replies.get(reply_id);
    if (earlier !== undefined)
      return void (earlier === text || this.faults.push(`${reply_id} changed its text`));
    event.replies.set(reply_id, text);
    if (kind === "notice" && !text.includes("set aside")) {
      return void (WAITS.test(text) || this.faults.push(`${number} got the notice: ${text}`));
    }
    if (event.end) this.faults.push(`${number} got a second reply`);
    if (kind === "answer" && text !== `answer ${number}, try ${event.prompts}`)
      this.faults.push(`${number} got: ${text}`);
    this.#inOrder(this.#lastReplied, number, "answered");
    event.end = kind === "answer" ? "answered" : "set-aside";
  }

  #inOrder(last, number, what) {
    const { session } = this.events[number];
    if (last.get(session) > number) this.faults.push(`${number} was ${what} after ${last.get(session)}`);
    last.set(session, number);
  }
}
