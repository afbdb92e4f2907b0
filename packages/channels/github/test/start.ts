import { FakeHost, type FakeHostOptions } from "@hooman/channel-protocol/testing";
import { expect, onTestFinished } from "vitest";
import { serve } from "../src/index.ts";
import { FakeGitHub } from "./fake-github.ts";

export async function launch(options: FakeHostOptions): Promise<FakeHost> {
  const host = await FakeHost.start(serve, options);
  onTestFinished(() => host.close());
  return host;
}

export async function start(mode: "env" | "asApp" | "webhooks" = "env", env: Record<string, string> = {}) {
  const github = await new FakeGitHub().start();
  const host = await launch({ env: { ...github[mode], ...env } });
  await host.status("ok");
  return { github, host };
}

/** The events so far, once a whole poll has begun and ended from now on, and the inbox is empty. */
export async function heard(github: FakeGitHub, host: FakeHost, { polls = true } = {}) {
  const begun = () => github.callsTo(/app\/issues$/).filter(({ query }) => !query.page).length;
  const before = begun();
  if (polls) await expect.poll(begun, { interval: 10 }).toBeGreaterThan(before + 2);
  await expect
    .poll(() => [...host.records.keys()].filter((key) => key.startsWith("inbox/")), { interval: 10 })
    .toEqual([]);
  return host.events.map(({ content }) => content.replaceAll("\n\n", ": "));
}
