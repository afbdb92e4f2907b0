import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadConfig } from "@hooman/config";
import { expect, onTestFinished } from "vitest";
import { createDaemon, InProcessChannel } from "../src/index.ts";

/** A daemon in a scratch home, not started yet, with the channel `desk` in this process. */
export function host(settings = {}, options = {}) {
  const home = mkdtempSync(join(tmpdir(), "hooman-daemon-"));
  function load(next) {
    writeFileSync(join(home, "config.json"), JSON.stringify({ agent: "echo", ...next }));
    const env = { HOOMAN_HOME: home, HOME: home, PATH: process.env.PATH };
    return loadConfig({ env, userHome: home, hostChannels: ["desk"] });
  }
  const replies = [];
  const requests = [];
  const desk = new InProcessChannel("desk", {
    onReply: (reply) => void replies.push(reply),
    onRequest: (request) => requests.push(request),
  });
  const config = load(settings);
  const daemon = createDaemon({ config, channels: [desk], ...options });
  onTestFinished(async () => {
    await daemon.close(AbortSignal.abort());
    rmSync(home, { recursive: true });
  });

  /** Sends a private message, and gives the first reply to it. */
  async function say(user, content) {
    const id = randomUUID();
    await desk.send({ id, content, private: true, meta: { user, session: user, thread: id } });
    const reply = () => replies.find(({ meta }) => meta.thread === id);
    await expect.poll(reply).toBeDefined();
    return reply().text;
  }
  return { home, config, daemon, desk, load, replies, requests, say };
}
