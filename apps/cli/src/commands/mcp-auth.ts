import type { CommandModule, PositionalOptions } from "yargs";

const name: PositionalOptions = { type: "string", describe: "The server's key in mcp.json" };

export const authCommand: CommandModule = {
  command: "auth <name>",
  describe: "Log in to a remote MCP server",
  builder: (parser) =>
    parser.positional("name", name).option("browser", {
      type: "boolean",
      default: true,
      describe: "Open the login page; --no-browser only prints its address",
    }),
  async handler(argv) {
    await (await import("../serve/login.ts")).runLogin(argv);
  },
};

export const logoutCommand: CommandModule = {
  command: "logout <name>",
  describe: "Forget the login to a remote MCP server",
  builder: (parser) => parser.positional("name", name),
  async handler(argv) {
    await (await import("../serve/login.ts")).runLogout(argv);
  },
};
