import { setImmediate as tick } from "node:timers/promises";
import { onTestFinished } from "vitest";
// By path, because the store depends on this package and a workspace cannot have cycles.
import { openSqliteStore } from "../../store-sqlite/src/index.ts";
import { Router } from "../src/index.ts";

/** Lets all that is under way come to rest. Everything here advances by turns of the event loop alone. */
export async function settle() {
  for (let turns = 0; turns < 60; turns++) await tick();
}

class ManualClock {
  time = Date.UTC(2030, 0, 15, 12);
  timers = new Set();
  /** How far the wall clock has jumped. A sleep is a jump forward. */
  jumped = 0;

  now() {
    return this.time + this.jumped;
  }

  monotonic() {
    return this.time;
  }

  /** A sleep as on macOS, where the monotonic clock counts it and overdue timers fire on waking. */
  sleepCounted(ms) {
    this.time += ms;
  }

  after(ms, action) {
    const timer = { at: this.time + ms, action };
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  async advance(ms) {
    const end = this.time + ms;
    for (;;) {
      await settle();
      const [next] = [...this.timers].sort((a, b) => a.at - b.at);
      if (!next || next.at > end) break;
      this.timers.delete(next);
      this.time = Math.max(this.time, next.at);
      next.action();
    }
    this.time = end;
  }
}

/** An agent whose every prompt stays open until the test ends it, unless `respond` gives a result at once. */
class ScriptedRuntime {
  requests = [];
  prompts = [];
  sessions = new Set();
  closed = [];
  /** May give a setback in place of a session. */
  refuse = () => undefined;
  respond = () => undefined;
  /** Awaited while a session opens or closes. */
  delay = () => undefined;
  /** Gives what a session has beyond the usual. */
  equip = () => ({});
  #serial = 0;

  async open(request) {
    this.requests.push(request);
    const setback = this.refuse(request);
    if (setback) return setback;
    const session = {
      id: request.resume ?? `s${++this.#serial}`,
      request,
      alive: true,
      ...this.equip(),
      models: { current: request.model ?? "quick", available: ["quick", "deep"] },
      modes: { usual: "ask", available: ["ask", "plan", "edits", "bypass"] },
      commands: ["compact", "review"],
      awaitCommands: async () => session.commands,
      prompt: (prompt, report, signal) => this.#prompt(session, prompt, report, signal),
      close: async () => {
        session.alive = false;
        await this.delay();
        this.sessions.delete(session);
        this.closed.push(session.id);
      },
    };
    this.sessions.add(session);
    await this.delay();
    return { state: "open", session };
  }

  get running() {
    return this.prompts.filter(({ result }) => !result);
  }

  get contents() {
    return this.prompts.map(({ content }) => content);
  }

  #prompt(session, prompt, report, signal) {
    return new Promise((resolve) => {
      const turn = { ...prompt, session, report };
      turn.end = (result = `re: ${prompt.content}`) => {
        turn.result ??= typeof result === "string" ? { state: "finished", text: result } : result;
        resolve(turn.result);
      };
      signal.addEventListener("abort", () => turn.end({ state: "cancelled" }));
      this.prompts.push(turn);
      const result = this.respond(turn);
      if (result !== undefined) turn.end(result);
    });
  }
}

export const keyOf = (session, server = "chat") => `${server}:hooman/channel:${session}`;
export const echo = ({ content }) => `re: ${content}`;

/** A router on a real store, with time and the agent in the test's hands. */
export function stage({ store = openSqliteStore(":memory:"), jumped = 0, ...settings } = {}) {
  const [clock, runtime] = [new ManualClock(), new ScriptedRuntime()];
  clock.jumped = jumped;
  const router = new Router({ store, runtime, clock, ...settings });
  const send = (content, { server = "chat", session = "a", user = "ana", thread, ...rest } = {}) =>
    router.receive({
      channel: "hooman/channel",
      origin: { server, session, user, thread },
      content,
      takesReplies: true,
      ...rest,
    });
  const say = async (...message) => {
    const receipt = await send(...message);
    await settle();
    return receipt;
  };
  const finish = (result) => {
    runtime.running[0].end(result);
    return settle();
  };
  const replies = async () => (await store.listReplies(1000)).map(({ text }) => text);
  router.start();
  onTestFinished(() => {
    void router.close();
    return clock.advance(2000);
  });
  return { router, store, runtime, clock, send, say, finish, replies };
}
