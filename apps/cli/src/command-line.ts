// yargs 18.2 builds a grapheme segmenter and an emoji pattern for its help, which slows the start of every command.
import yargs from "yargs/yargs";
import manifest from "../package.json" with { type: "json" };
import { commands } from "./commands/index.ts";
import { reportFailure, silenceSqliteWarning } from "./failure.ts";

silenceSqliteWarning();

try {
  await yargs(process.argv.slice(2))
    .scriptName("hooman")
    .usage("Connects chats, tickets and schedules to your agent.\n\nUsage: $0 <command> [options]")
    .command(commands)
    .completion("completion", "Print a completion script for bash or zsh")
    .option("config", {
      type: "string",
      requiresArg: true,
      describe: "Read this file in place of config.json",
    })
    .example("$0 init", "Choose an agent and connect a channel")
    .example("$0 daemon", "Run it, until Ctrl-C")
    .example('$0 send "What changed today?"', "Ask the running daemon's agent")
    .example("$0 doctor", "Find out why something does not work")
    .epilogue("Configuration and state are in $HOOMAN_HOME, by default ~/.hooman.")
    .version(manifest.version)
    .alias("help", "h")
    .detectLocale(false)
    .wrap(Math.min(process.stdout.columns || 100, 100))
    .demandCommand(1, "Name a command.")
    .recommendCommands()
    .strict()
    .fail((message, error, parser) => {
      if (error instanceof Error && error.name !== "YError") throw error;
      if (process.argv.length === 2) parser.showHelp((help) => console.error(`${help}\n`));
      throw new Error(`${message}\nAdd --help to see what is accepted.`);
    })
    .parseAsync();
} catch (error) {
  reportFailure(error);
}
