import { launch } from "@hooman/channel-protocol/launch";
import { CHANNELS } from "@hooman/daemon/channels";

/** Serves one of Hooman's own channels on stdio. It is the entry of a bundle that holds only what channels use. */
export async function runChannel(name: string): Promise<void> {
  const channel = CHANNELS.find((each) => each.name === name);
  if (!channel) throw new Error(`Hooman has no channel "${name}".`);
  await launch(channel.loadServer);
}
