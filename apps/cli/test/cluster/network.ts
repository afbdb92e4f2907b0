import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";

/** Passes each TCP connection to a Unix socket, which is a file and so can be reached from any namespace. */
const RELAY = `
  const net = require("node:net");
  const ignore = () => {};
  net.createServer({ noDelay: true }, (near) => {
    const far = net.connect(process.argv[1]);
    near.on("error", ignore).on("close", () => far.destroy()).pipe(far);
    far.on("error", ignore).on("close", () => near.end()).pipe(near);
  }).listen(5432, "0.0.0.0", () => console.log("ready"));
  process.stdin.resume().on("end", () => process.exit());`;

/** Starts a process that keeps a namespace until the test ends. Gives its id, and the words that run a command in it. */
async function keep(...[command, ...args]) {
  const env = { PATH: process.env.PATH };
  const keeper = spawn(command, args, { env, stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void keeper.stdin.end());
  const failed = once(keeper, "exit").then(() => Promise.reject(new Error(`${command} made no namespace.`)));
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
 * A network of its own, with no way to this machine's. The database is at its hub, and each function call adds a host:
 * a namespace with one link to the hub. It needs Linux, iproute2 and user namespaces.
 */
export async function networkAround(postgres, url) {
  const unshared = ["unshare", "--user", "--map-root-user", "--net"];
  const hub = await keep(...unshared, process.execPath, "--eval", RELAY, postgres.socket);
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
