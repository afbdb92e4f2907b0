import type { CommandModule } from "yargs";
import { acp } from "./acp.ts";
import { backup, restore } from "./backup.ts";
import { channel } from "./channel.ts";
import { chat } from "./chat.ts";
import { config } from "./config.ts";
import { webConsole } from "./console.ts";
import { daemon } from "./daemon.ts";
import { doctor } from "./doctor.ts";
import { events } from "./events.ts";
import { grants } from "./grants.ts";
import { init } from "./init.ts";
import { jobs } from "./jobs.ts";
import { mcp } from "./mcp.ts";
import { pair } from "./pair.ts";
import { people } from "./people.ts";
import { send } from "./send.ts";
import { service } from "./service.ts";
import { sessions } from "./sessions.ts";
import { status } from "./status.ts";
import { store } from "./store.ts";
import { usage } from "./usage.ts";

export const commands: CommandModule[] = [
  init,
  daemon,
  chat,
  send,
  status,
  webConsole,
  doctor,
  sessions,
  events,
  jobs,
  grants,
  usage,
  pair,
  people,
  config,
  service,
  backup,
  restore,
  store,
  channel,
  mcp,
  acp,
];
