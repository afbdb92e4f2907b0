import { CHANNEL_NAMES } from "@hooman/daemon/channels";
import type { CommandModule } from "yargs";
import type { InitFlags } from "../init/setup.ts";

const text = { type: "string", requiresArg: true } as const;
const list = { ...text, array: true } as const;

export const init: CommandModule = {
  command: "init",
  describe: "Choose an agent, connect channels and pair yourself",
  builder: (parser) =>
    parser
      .options({
        agent: { ...text, describe: "claude, codex, copilot, gemini, opencode, qwen, builtin or echo" },
        cwd: { ...text, describe: "The project directory that the agent works in" },
        provider: { ...text, describe: "For the built-in agent: anthropic, openai, ollama, ..." },
        model: { ...text, describe: "The agent's model" },
        "base-url": { ...text, describe: "For the built-in agent: the provider's address" },
        channel: { ...list, describe: CHANNEL_NAMES.join(", ") },
        owner: { ...list, describe: "Admit this channel:user and make them an operator" },
        transcription: { ...text, describe: "Transcribe voice messages with openai or groq" },
        import: { ...list, describe: "Copy this server from Claude, Cursor or VS Code" },
        "allow-read-only": { type: "boolean", describe: "Allow the new servers' read-only tools" },
        check: { type: "boolean", default: true, describe: "Try each credential; --no-check does not" },
        yes: { type: "boolean", alias: "y", describe: "Ask nothing, as without a terminal" },
        force: { type: "boolean", describe: "Replace settings that are there already" },
      })
      .example("$0 init", "Be asked for each")
      .example(
        "$0 init -y --agent claude --channel telegram --owner telegram:42",
        "Secrets come from the environment: here TELEGRAM_BOT_TOKEN",
      ),
  async handler(argv) {
    await (await import("../init/init.ts")).init(argv as InitFlags);
  },
};
