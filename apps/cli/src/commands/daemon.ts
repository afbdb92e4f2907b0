import type { CommandModule } from "yargs";
import type { DaemonFlags } from "../daemon/run.ts";

const text = (describe: string) => ({ type: "string", requiresArg: true, describe }) as const;
const number = (describe: string) => ({ type: "number", requiresArg: true, describe }) as const;

export const daemon: CommandModule = {
  command: "daemon",
  describe: "Connect the channels to the agent, until stopped",
  builder: (parser) =>
    parser
      .parserConfiguration({ "duplicate-arguments-array": false })
      .options({
        agent: text("The default agent, in place of the configured one"),
        session: { ...text("The conversation of events that name none"), alias: "s" },
        mode: { ...text("The agent's mode, in place of the one that asks a person"), alias: "m" },
        model: text("The agent's model"),
        effort: text("How hard the agent thinks"),
        yolo: { type: "boolean", describe: "Allow all that no deny rule names, and ask nobody" },
        "max-active-sessions": number("How many sessions may be open at once"),
        "session-idle": number("Close a session after so many idle seconds (0: never)"),
        "mcp-proxy-port": number("The tool proxy's port on 127.0.0.1"),
        dashboard: { type: "boolean", default: true, describe: "On a terminal; --no-dashboard logs instead" },
        "log-file": text("Write the log there, and rotate it"),
        debug: { type: "boolean", describe: "Log every step" },
        continue: { hidden: true },
      })
      .example("$0 daemon --agent claude", "Use Claude Code, whatever is configured")
      .example("$0 daemon --no-dashboard | jq .msg", "Follow the log as JSON"),
  async handler(flags) {
    if (flags.continue !== undefined) {
      throw new Error(
        "--continue does not apply to the daemon: it has a session per conversation, and resumes each by itself. Leave it out, or name the default conversation with --session.",
      );
    }
    const { runDaemon } = await import("#daemon");
    await runDaemon(flags as DaemonFlags);
  },
};
