import { Channel, type Serve } from "@hooman/channel-protocol/server";
import { readSettings } from "./settings.ts";

/** Runs the GitHub channel on stdio until its host has gone. */
export const serve: Serve = async (env, stdio) => {
  readSettings(env);
  const channel = new Channel({ name: "github", env, stdio });
  await channel.run(() => channel.status("down", "This version does not connect to GitHub yet."));
};
