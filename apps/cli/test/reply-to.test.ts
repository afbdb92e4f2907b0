import { expect, test } from "vitest";
import { FakeChannel, startHome, waitFor } from "./harness/index.ts";

test("a server that takes no replies has its answer kept, or posted to replyTo across a restart", async () => {
  const [clock, chat] = [new FakeChannel({ features: [] }), new FakeChannel()];
  const routes = [{ match: { session: "daily" }, replyTo: { server: "chat", session: "team" } }];
  const home = await startHome({ servers: { clock, chat }, config: { routes } });
  const long = Array.from({ length: 40 }, (_, n) => `line ${n}`).join("\n");
  clock.say(long, { session: "other" });
  await waitFor(() => home.log.some(({ msg }) => msg === "Turn finished."));
  expect((await home.json("events", "show", "1")).answer).toBe(`re: ${long}`);
  expect((await home.run("events", "show", "1")).output).toMatch(/Answer:\n> re: line 0\n.*> line 39/s);

  chat.handlers["hooman/channel/reply"] = () => new Promise(() => {});
  clock.say("report", { session: "daily" });
  const first = await waitFor(() => chat.replies[0]);
  expect(first).toMatchObject({ text: "re: report", meta: { session: "team" } });
  await home.stop("SIGKILL");
  chat.handlers["hooman/channel/reply"] = () => ({});
  await home.start();
  expect(await waitFor(() => chat.replies[1])).toEqual(first);
});
