import type { CommandModule } from "yargs";
import { authCommand, logoutCommand } from "./mcp-auth.ts";

export const mcp: CommandModule = {
  command: "mcp",
  describe: "Serve Hooman's tools and your servers on stdio, for an MCP client",
  builder: (parser) =>
    parser.command([authCommand, logoutCommand]).option("root", {
      type: "string",
      array: true,
      requiresArg: true,
      global: false,
      describe: "A directory that the file tools may use; the shell starts in the first",
      defaultDescription: "a private workspace",
    }),
  async handler(argv) {
    await (await import("../serve/mcp.ts")).mcp(argv, argv.root as string[] | undefined);
  },
};
