import { migrateToPostgres } from "@hooman/daemon/store";
import { readConfig } from "../home.ts";
import { report } from "../output/report.ts";

export async function migrate(flags: { readonly json?: unknown }): Promise<void> {
  const result = await migrateToPostgres(await readConfig(flags, { needs: ["store"], withoutServers: true }));
  const lines = [
    `Copied ${result.from} to ${result.to}:`,
    ...Object.entries(result.copied).map(([kind, count]) => `  ${kind.padEnd(14)} ${count}`),
    "The file is unchanged, and is no longer used. People's own logins have moved too. Start the daemon.",
  ];
  report(flags.json, result, () => [lines.join("\n")]);
}
