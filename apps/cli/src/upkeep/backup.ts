import { backUp, restore } from "@hooman/daemon/backup";
import { home, readConfig } from "../home.ts";
import { bullets } from "../output/bullets.ts";
import { report } from "../output/report.ts";
import { when } from "../output/time.ts";

interface Flags {
  readonly file: string;
  readonly json?: boolean;
  readonly secrets?: boolean;
}

export async function save(flags: Flags): Promise<void> {
  const config = await readConfig(flags, { needs: ["store"], withoutServers: true });
  const result = await backUp(config, flags.file, flags);
  report(flags.json, result, () => [
    `Saved ${result.files} files to ${result.file} (${(result.bytes / 2 ** 20).toFixed(1)} MiB).`,
    bullets("Left out, unless you add --secrets:", result.leftOut),
    bullets("Could not be read:", result.unreadable),
  ]);
}

export async function load({ file, json }: Flags): Promise<void> {
  const result = await restore(home(), file, process.env);
  report(json, result, () => [
    `Restored ${result.home} as it was at ${when(result.at)}.`,
    result.database && `Its store is in the database ${result.database}. Give the other nodes the same URL.`,
    bullets("The backup left out:", result.leftOut),
    result.held > 0 &&
      `Unfinished messages and replies that are held: ${result.held}. See \`hooman events\`.`,
    "Next: hooman doctor",
  ]);
}
