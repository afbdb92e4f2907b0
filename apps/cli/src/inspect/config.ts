import { existsSync } from "node:fs";
import { jsonSchema } from "@hooman/config";
import { printable } from "@hooman/control/printable";
import { checkConfig, checkPrices, shownConfig } from "@hooman/daemon";
import { CHANNEL_NAMES } from "@hooman/daemon/channels";
import { readConfig } from "../home.ts";
import { warn } from "../output/fit.ts";

/** Prints the configuration as the daemon would take it, in the form of a `config.json`. */
export async function showConfig(argv: Readonly<Record<string, unknown>>): Promise<void> {
  if (argv.schema) return console.log(JSON.stringify(jsonSchema({ channels: CHANNEL_NAMES }), null, 2));
  const config = await readConfig(argv);
  const { paths } = config;
  checkConfig(config);
  await checkPrices(config);

  for (const warning of config.warnings) warn(printable(warning));
  if (!argv.json) {
    const files = [paths.config, paths.mcp, paths.dotenv, paths.instructions].filter((file) =>
      existsSync(file),
    );
    for (const file of files) console.log(`// From ${file}`);
    if (files.length === 0)
      console.log(`// ${paths.home} holds no configuration yet. \`hooman init\` writes one.`);
    console.log("// Defaults are filled in, durations are milliseconds, and secrets are hidden.");
  }
  console.log(JSON.stringify(shownConfig(config), null, 2));
}
