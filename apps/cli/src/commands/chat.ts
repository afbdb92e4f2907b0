import type { CommandModule } from "yargs";
import { home } from "../home.ts";

export const sessionOption = {
  type: "string",
  alias: "s",
  requiresArg: true,
  describe: "The local conversation to use",
  defaultDescription: "main",
} as const;

export const chat: CommandModule = {
  command: "chat",
  describe: "Talk to the running daemon's agent",
  builder: (parser) =>
    parser
      .option("session", sessionOption)
      .option("join", {
        type: "string",
        requiresArg: true,
        conflicts: "session",
        describe: "Continue a chat's conversation, by its key",
      })
      .example("$0 chat -s release", "A conversation of its own")
      .example("$0 chat --join telegram:41", "Go on where the phone left off"),
  async handler({ session, join }) {
    const joined =
      join === undefined ? undefined : await (await import("../chat/join.ts")).sessionJoining(join as string);
    await (await import("../chat/chat.ts")).chat({
      socket: home().socket,
      session: joined ?? ((session as string) || undefined),
    });
  },
};
