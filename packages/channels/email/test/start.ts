import { FakeHost, type FakeHostOptions } from "@hooman/channel-protocol/testing";
import { onTestFinished, vi } from "vitest";
import { serve } from "../src/index.ts";
import { fakeMail } from "./fake-mail.ts";

export async function launch(options: FakeHostOptions): Promise<FakeHost> {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const host = await FakeHost.start(serve, options);
  onTestFinished(() => host.close());
  return host;
}

export async function start(env: Record<string, string> = {}) {
  const mail = await fakeMail();
  const host = await launch({ env: { ...mail.env, ...env } });
  await host.status("ok");

  /** The texts that were heard, up to a genuine mail that is sent now. */
  async function heard(current = host, fields = {}) {
    await mail.write({ text: "the end", ...fields });
    await current.peer.until("the last mail", () =>
      current.events.find(({ content }) => content === "the end"),
    );
    return current.events.map(({ content }) => content).filter((content) => content !== "the end");
  }
  /** Kills the channel, and starts another on its records once `meanwhile` is done. */
  async function restart(meanwhile) {
    await host.kill();
    await meanwhile?.();
    return launch({ env: { ...mail.env, ...env }, records: host.records });
  }
  return { ...mail, host, heard, restart };
}
