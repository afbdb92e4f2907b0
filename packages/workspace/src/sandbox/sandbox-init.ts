// The first program inside a sandbox. It puts the gateway on the sandbox's own loopback, starts the real
// program, and keeps the sandbox's memory within its limit. It is mounted alone, so it imports only Node's modules.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { constants } from "node:os";
import type { Duplex } from "node:stream";

export interface InitSettings {
  readonly socket: string;
  readonly port: number;
  /** Services on the host's loopback that appear at the same port here. */
  readonly forwards: readonly { readonly host: string; readonly port: number }[];
  readonly memoryBytes: number;
}

const MEMORY_CHECK_MS = 500;

const [json = "", command = "", ...args] = process.argv.slice(2);
const settings: InitSettings = JSON.parse(json);

function join(client: Socket, upstream: Duplex): void {
  client.on("close", () => upstream.destroy());
  client.pipe(upstream.on("error", () => client.destroy())).pipe(client);
}

function tunnel(client: Socket, host: string, port: number): void {
  const path = `${host.includes(":") ? `[${host}]` : host}:${port}`;
  // Importing it would double the time that this program takes to start.
  const { request } = process.getBuiltinModule("node:http");
  request({ socketPath: settings.socket, method: "CONNECT", path, agent: false })
    .on("error", () => client.destroy())
    .on("connect", ({ statusCode }, upstream, head) => {
      if (statusCode !== 200) return void client.destroy();
      client.write(head);
      join(client, upstream);
    })
    .end();
}

function listen(host: string, port: number, serve: (client: Socket) => void): Promise<unknown> {
  // "close" follows an error.
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) =>
    serve(client.on("error", () => {})),
  );
  return once(server.listen(port, host), "listening");
}

/** The kernel limits each process. This limits their sum, and ends the largest as the kernel would. */
function limitMemory(): void {
  const processes = readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => ({ pid: Number(pid), bytes: memoryOf(pid) }));
  if (processes.reduce((sum, { bytes }) => sum + bytes, 0) <= settings.memoryBytes) return;
  const { pid } = processes.reduce((most, next) => (next.bytes > most.bytes ? next : most));
  console.error(
    `The sandbox used more than its ${settings.memoryBytes / 2 ** 20} MB of memory, so process ${pid} was ended.`,
  );
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has just ended by itself.
  }
}

function memoryOf(pid: string): number {
  try {
    const sizes = readFileSync(`/proc/${pid}/status`, "utf8").matchAll(/^Rss(?:Anon|Shmem):\s+(\d+)/gm);
    return [...sizes].reduce((sum, [, kB]) => sum + 1024 * Number(kB), 0);
  } catch {
    return 0; // It has just ended.
  }
}

await listen("127.0.0.1", settings.port, (client) =>
  join(client, connect({ path: settings.socket, allowHalfOpen: true })),
);
// Two entries, such as localhost:5432 and 127.0.0.1:5432, may want the same port.
await Promise.allSettled(
  settings.forwards.map(({ host, port }) =>
    listen(host === "localhost" ? "127.0.0.1" : host, port, (client) => tunnel(client, host, port)),
  ),
);
setInterval(limitMemory, MEMORY_CHECK_MS);

spawn(command, args, { stdio: "inherit" })
  .on("error", (error) => {
    console.error(`${command} cannot be started in the sandbox: ${error.message}`);
    process.exit(127);
  })
  .on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal ?? "SIGKILL"]));
