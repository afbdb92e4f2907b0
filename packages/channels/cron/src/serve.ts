import { Channel, readEnvironment, type Serve } from "@hooman/channel-protocol/server";
import { timeZoneName } from "@hooman/core";
import { Scheduler } from "./scheduler.ts";
import { variables } from "./settings.ts";
import { addTools } from "./tools.ts";

const INSTRUCTIONS =
  "Use add_job for reminders and recurring work, and tell the person the next run that it returns. " +
  "An event from this server is a job that has come due: do what its prompt says, and do not schedule it again.";

/** Runs the cron channel until its input ends. */
export const serve: Serve = async (env, stdio) => {
  const { CRON_TIMEZONE } = readEnvironment(env, variables, { complete: true });
  const channel = new Channel({ name: "cron", env, stdio, returns: true, instructions: INSTRUCTIONS });
  const scheduler = new Scheduler(channel);
  addTools(channel, scheduler, () => timeZoneName(CRON_TIMEZONE));
  await channel.run(() => scheduler.start());
};
