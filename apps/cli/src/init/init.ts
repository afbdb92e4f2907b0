import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { intro } from "@clack/prompts";
import { jsonSchema } from "@hooman/config";
import { CHANNEL_NAMES } from "@hooman/daemon/channels";
import { isRunning } from "@hooman/daemon/client";
import { aliasAdvice } from "../output/own-name.ts";
import { chooseAgent } from "./agent.ts";
import { checkChannelFlags, connectChannels } from "./channels.ts";
import { atTerminal, scripted } from "./dialogue.ts";
import { importServers } from "./import-servers.ts";
import { offerRules } from "./rules.ts";
import { offerSandbox } from "./sandbox.ts";
import { type InitFlags, SCHEMA_FILE, Setup } from "./setup.ts";
import { offerTranscription } from "./transcription.ts";

export async function init(flags: InitFlags): Promise<void> {
  const dialogue = process.stdin.isTTY && process.stdout.isTTY && !flags.yes ? atTerminal : scripted;
  const setup = new Setup(flags, dialogue);
  const { paths } = setup;
  checkChannelFlags(setup);
  if (dialogue.interactive) intro(`Setting up Hooman in ${paths.home}`);
  mkdirSync(paths.state, { recursive: true, mode: 0o700 });
  writeFileSync(
    join(paths.home, SCHEMA_FILE),
    `${JSON.stringify(jsonSchema({ channels: CHANNEL_NAMES }), null, 2)}\n`,
  );

  await chooseAgent(setup);
  await connectChannels(setup);
  await offerTranscription(setup);
  await offerRules(setup, await importServers(setup));
  await offerSandbox(setup);

  for (const warning of setup.config().warnings) dialogue.warn(warning);
  const next = (await isRunning(paths.socket))
    ? "The running daemon takes the changes by itself."
    : "Start it with `hooman daemon`, or keep it running with `hooman service install`.";
  dialogue.end([`Done. ${next}`, ...aliasAdvice()].join("\n"));
}
