// The script behind `defaultProgram`: what a daemon starts for a first-party channel or one of its own agents.
import { homedir } from "node:os";
import { launch } from "@hooman/channel-protocol/launch";
import { serveBuiltinAgent, serveEchoAgent } from "../standalone/agent.ts";
import { CHANNELS } from "./channels.ts";
import { defaultProgram } from "./locate.ts";

const [command, argument] = process.argv.slice(2);

if (command === "acp") {
  const stopping = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => stopping.abort());
  await (argument === "--echo" ? serveEchoAgent : serveBuiltinAgent)({
    load: { env: process.env, userHome: homedir() },
    program: defaultProgram(),
    input: process.stdin,
    output: process.stdout,
    signal: stopping.signal,
    warn: console.error,
  });
} else {
  const channel = CHANNELS.find(({ name }) => name === argument);
  if (!channel) throw new Error(`Hooman has no channel "${argument}".`);
  await launch(channel.loadServer);
}
