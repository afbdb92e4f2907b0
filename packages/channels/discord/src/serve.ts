import { Channel, readEnvironment, type Serve } from "@hooman/channel-protocol/server";
import { ignoreRefusal, Rest } from "./api/rest.ts";
import { variables } from "./settings.ts";

/** Runs the Discord channel until its input ends. */
export const serve: Serve = async (env, stdio) => {
  const settings = readEnvironment(env, variables, { complete: true });
  const rest = new Rest(settings.DISCORD_BOT_TOKEN, settings.DISCORD_API_URL);
  const channel = new Channel({ name: "discord", env, stdio });
  await channel.run(async () => {
    await rest.get("/users/@me").catch(ignoreRefusal());
    channel.status("degraded", "This channel does not listen yet.");
  });
};
