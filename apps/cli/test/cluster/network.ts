import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** A program that passes each connection at one address on to another. */
const RELAY = `
  const net = require("node:net");
  const [from, to] = JSON.parse(process.argv[1]);
  const ignore = () => {};
  net.createServer({ noDelay: true }, (near) => {
    const far = net.connect({ ...to, noDelay: true });
    near.on("error", ignore).on("close", () => far.destroy()).pipe(far);
    far.on("error", ignore).on("close", () => near.end()).pipe(near);
  }).listen(from, () => console.log("ready"));
  process.stdin.resume().on("end", () => process.exit());`;
const relay = (from, to) => [process.execPath, "--eval", RELAY, JSON.stringify([from, to])];

/** Runs a process until the test ends. Gives its id, and the words that run a command in its namespace. */
async function keep(...[command, ...args]) {
  const env = { PATH: process.env.PATH };
  const keeper = spawn(command, args, { env, stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void keeper.stdin.end());
  const failed = once(keeper, "exit").then(() => Promise.reject(new Error(`${command} ended.`)));
  await Promise.race([once(keeper.stdout, "data"), failed]);
  return {
    pid: keeper.pid,
    enter: ["nsenter", `--target=${keeper.pid}`, "--user", "--net", "--preserve-credentials"],
  };
}

function ip({ enter: [command, ...args] }, ...lines) {
  const env = { PATH: `${process.env.PATH}:/usr/sbin:/sbin` };
  execFileSync(command, [...args, "ip", "-batch", "-"], { env, input: `${lines.join("\n")}\n` });
}

/**
 * A network of its own, with no way to this machine's. The database is at its hub, and each call of the result adds a host:
 * a namespace with one link to the hub. It needs Linux, iproute2 and user namespaces.
 */
export async function networkAround(url) {
  const directory = mkdtempSync(join(tmpdir(), "hooman-network-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  // A Unix socket is a file, and so leads out of the hub's namespace to the database.
  const socket = { path: join(directory, "database") };
  await keep(...relay(socket, { host: "127.0.0.1", port: Number(new URL(url).port) }));
  const hub = await keep(
    "unshare",
    "--user",
    "--map-root-user",
    "--net",
    ...relay({ host: "0.0.0.0", port: 5432 }, socket),
  );
  let hosts = 0;
  return async () => {
    const [link, subnet] = [`link${++hosts}`, `10.0.${hosts}`];
    const host = await keep(...hub.enter, "unshare", "--net", "sh", "-c", "echo ready; exec cat");
    const setLink = (state) => ip(hub, `link set ${link} ${state}`);
    ip(
      hub,
      `link add ${link} type veth peer name eth0 netns ${host.pid}`,
      `address add ${subnet}.1/24 dev ${link}`,
    );
    ip(host, `address add ${subnet}.2/24 dev eth0`, "link set eth0 up", "link set lo up");
    setLink("up");
    return {
      wrapper: host.enter,
      url: Object.assign(new URL(url), { hostname: `${subnet}.1`, port: 5432 }).href,
      /** Neither end is told: packets just stop arriving. */
      cut: () => setLink("down"),
      mend: () => setLink("up"),
    };
  };
}
