import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { FakeAgent } from "./fake-agent.ts";
import { FakeServer, waitFor } from "./fake-server.ts";
import { Peer } from "./peer.ts";

/** The built CLI. */
export const CLI = join(import.meta.dirname, "../../dist/hooman.js");

/** A scratch home in which a test runs the built CLI. All of it goes away with the test. */
export class Home {
  path = realpathSync(mkdtempSync(join(tmpdir(), "hooman-")));
  /** All that its processes get. */
  env = { PATH: process.env.PATH, HOME: this.path, HOOMAN_HOME: this.path };
  /** The program that it runs. */
  cli = CLI;
  /** The latest daemon's process. */
  daemon;
  #peers = new Map();
  #children = [];

  constructor() {
    onTestFinished(() => this.#remove());
  }

  /** Writes a file as it is, or else as JSON in which each fake becomes the entry that reaches it. */
  async write(file, content) {
    const text =
      typeof content === "string" ? content : JSON.stringify(await this.#plugged(content), null, 2);
    writeFileSync(join(this.path, file), text);
  }

  /** Starts a command. The child has `output`, `errors` and `ended`, which gives its exit code. */
  spawn(args, wrapper = []) {
    const [command, ...rest] = [...wrapper, process.execPath, this.cli, ...args];
    const child = Object.assign(spawn(command, rest, { cwd: this.path, env: this.env }), {
      output: "",
      errors: "",
    });
    child.stdout.setEncoding("utf8").on("data", (text) => {
      child.output += text;
    });
    child.stderr.setEncoding("utf8").on("data", (text) => {
      child.errors += text;
    });
    child.ended = once(child, "close").then(([code]) => code);
    this.own(child);
    return child;
  }

  /** Has a process end before the home is removed. It needs `kill(signal)` and `ended`. */
  own(child) {
    this.#children.push(child);
  }

  /** Runs a command to its end. */
  async run(...args) {
    const child = this.spawn(args);
    child.stdin.end();
    return { code: await child.ended, output: child.output, errors: child.errors };
  }

  async json(...args) {
    const { code, output, errors } = await this.run(...args, "--json");
    if (code !== 0) throw new Error(`hooman ${args.join(" ")} failed: ${errors}`);
    return JSON.parse(output);
  }

  /** Starts the daemon, and waits until it runs and every fake server has shaken hands with it. */
  async start(flags = [], wrapper = []) {
    const servers = [...this.#peers.keys()].filter((peer) => peer instanceof FakeServer);
    const earlier = servers.map(({ connection }) => connection);
    const daemon = this.spawn(["daemon", ...flags], wrapper);
    this.daemon = daemon;
    await waitFor(() => {
      if (daemon.exitCode !== null) throw new Error(`The daemon ended: ${daemon.errors}`);
      const fresh = servers.every((server, index) => server.ready && server.connection !== earlier[index]);
      return fresh && daemon.output.includes("Hooman is running.");
    });
  }

  /** Gives the daemon's exit code. */
  stop(signal = "SIGTERM") {
    this.daemon.kill(signal);
    return this.daemon.ended;
  }

  /** The latest daemon's log. */
  get log() {
    return this.daemon.output
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  }

  async #plugged(value) {
    if (value instanceof Peer) {
      if (!this.#peers.has(value))
        this.#peers.set(value, value.listen(join(this.path, `peer-${this.#peers.size}.sock`)));
      return { ...(await this.#peers.get(value)), ...value.entry };
    }
    if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
    const entries = Object.entries(value).map(async ([key, inner]) => [key, await this.#plugged(inner)]);
    return Object.fromEntries(await Promise.all(entries));
  }

  async #remove() {
    for (const peer of this.#peers.keys()) peer.close();
    // Asked first, so that a daemon ends its own children.
    for (const child of this.#children) child.kill("SIGTERM");
    const impatience = setTimeout(() => this.#children.map((child) => child.kill("SIGKILL")), 5000);
    await Promise.all(this.#children.map(({ ended }) => ended));
    clearTimeout(impatience);
    rmSync(this.path, { recursive: true, force: true, maxRetries: 3 });
  }
}

/**
 * A running daemon in a new home. `servers`, `agent` and `config.agents` hold fakes or real entries.
 * A fake's `entry` property adds keys to its own.
 */
export async function startHome({
  servers = {},
  agent = new FakeAgent(),
  config = {},
  flags = [],
  env = {},
} = {}) {
  const home = new Home();
  Object.assign(home.env, env);
  await home.write("mcp.json", { mcpServers: servers });
  await home.write("config.json", { agent, ...config, daemon: { shutdownGrace: 0, ...config.daemon } });
  await home.start(flags);
  return home;
}
