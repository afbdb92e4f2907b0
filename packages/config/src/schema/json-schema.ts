import * as z from "zod";
import { SERVER_SECTIONS } from "../resolve/servers.ts";
import { serverSchemaFor } from "./server.ts";
import { settingsSchema } from "./settings.ts";

/** The JSON Schema of `config.json`. It fits `mcp.json` too, which holds only the servers. */
export function jsonSchema({ channels }: { channels?: readonly string[] } = {}): object {
  const servers = z.record(z.string(), serverSchemaFor(channels)).optional().meta({ id: "servers" });
  const file = settingsSchema.extend(
    Object.fromEntries(SERVER_SECTIONS.map((section) => [section, servers])),
  );
  return {
    ...z.toJSONSchema(file, { io: "input", target: "draft-7" }),
    title: "Hooman configuration",
    // VS Code would otherwise underline both.
    allowComments: true,
    allowTrailingCommas: true,
  };
}
