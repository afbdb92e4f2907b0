import type { ChannelDescription } from "@hooman/channel-protocol/server";
import { CHANNELS } from "@hooman/daemon/channels";
import type { CommandModule } from "yargs";
import { tuneForChannel } from "../v8-flags.ts";

function serverCommand({ name, summary }: ChannelDescription): CommandModule {
  return {
    command: name,
    describe: summary,
    builder: {
      channels: {
        type: "boolean",
        default: true,
        describe: "Push events. With --no-channels, only serve tools",
      },
    },
    async handler() {
      const { runChannel } = await import("#channel");
      tuneForChannel();
      await runChannel(name);
    },
  };
}

const check: CommandModule = {
  command: "check",
  describe: "Test any channel server against the protocol",
  builder: (parser) =>
    parser
      .usage(
        "$0 channel check [options] -- <command> [args...]\n\nTest any channel server against the protocol",
      )
      .parserConfiguration({ "populate--": true, "parse-positional-numbers": false })
      .option("wait", {
        type: "number",
        default: 2,
        requiresArg: true,
        describe: "Seconds to wait for an event",
      })
      .option("session", {
        type: "string",
        requiresArg: true,
        describe: "Also post to this chat, and take events for good. Use a test account",
      })
      .option("json", { type: "boolean", describe: "Print the results as JSON" })
      .check((argv) => Array.isArray(argv["--"]) || "Give the server's command after --.")
      .check(({ wait }) => (wait >= 0 && wait <= 3600) || "--wait must be from 0 to 3600 seconds.")
      .example("$0 channel check -- python3 channel.py", ""),
  async handler(argv) {
    const [command = "", ...args] = (argv["--"] as unknown[]).map(String);
    const options = { waitMs: Number(argv.wait) * 1000, session: argv.session as string | undefined };
    await (await import("../inspect/channel.ts")).check({ command, args }, options, argv.json === true);
  },
};

export const channel: CommandModule = {
  command: "channel",
  describe: "Run a first-party channel server on stdio, or check any other",
  builder: (parser) =>
    parser
      .command([...CHANNELS.map(serverCommand), check])
      .example("$0 channel check -- node my-channel.js", "")
      .demandCommand(1, "Name a channel, or check."),
  handler() {},
};
