import { randomUUID } from "node:crypto";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadConfig } from "@hooman/config";
import { expect, onTestFinished } from "vitest";
import { createDaemon, InProcessChannel } from "../src/index.ts";

/** An agent with no preset. See its file for what it understands. */
export const SHELL_AGENT = { command: process.execPath, args: [join(import.meta.dirname, "shell-agent.js")] };

/** A daemon in a scratch home, not started yet, with the channel `desk` in this process. */
export function host(settings = {}, variables = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "hooman-daemon-")));
  function load(next) {
    writeFileSync(join(home, "config.json"), JSON.stringify({ agent: "echo", ...next }));
    const env = { HOOMAN_HOME: home, HOME: home, PATH: process.env.PATH, ...variables };
    return loadConfig({ env, userHome: home, hostChannels: ["desk"] });
  }
  const replies = [];
  const requests = [];
  const decisions = [];
  /** By thread, the option that its sender taps on every request. */
  const taps = new Map();
  const desk = new InProcessChannel("desk", {
    onReply: (reply) => void replies.push(reply),
    onRequest(request) {
      requests.push(request);
      const { user, thread } = request.meta;
      if (taps.get(thread)) queueMicrotask(() => desk.answer(request, user, { option: taps.get(thread) }));
    },
  });
  const config = load(settings);
  const daemon = createDaemon({ config, channels: [desk] });
  daemon.on("decision", (decision) => decisions.push(decision));
  onTestFinished(async () => {
    await daemon.close(AbortSignal.abort());
    rmSync(home, { recursive: true });
  });

  /** Sends a message, in private unless a `group` is named, and gives the first reply to it. */
  async function say(user, content, { group, tap, ...event } = {}) {
    const id = randomUUID();
    taps.set(id, tap);
    await desk.send({
      id,
      content,
      private: !group,
      meta: { user, session: group ?? user, thread: id },
      ...event,
    });
    const reply = () => replies.find(({ meta }) => meta.thread === id);
    await expect.poll(reply).toBeDefined();
    return reply().text;
  }
  return { home, config, daemon, desk, load, replies, requests, decisions, say };
}

export async function startedHost(settings, variables) {
  const stage = host(settings, variables);
  await stage.daemon.start();
  return stage;
}
