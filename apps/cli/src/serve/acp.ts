import { serveBuiltinAgent, serveEchoAgent } from "@hooman/daemon/agent";
import { tuneForAgent } from "../v8-flags.ts";
import { onStdio } from "./stdio.ts";

export async function acp(argv: { readonly echo?: unknown }): Promise<void> {
  const options = onStdio(argv, "Waiting for an ACP client on stdin. To talk, run `hooman daemon`.");
  await (argv.echo ? serveEchoAgent(options) : serveBuiltinAgent(options, tuneForAgent));
  process.stdin.destroy();
}
