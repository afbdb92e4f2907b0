import { expect, test } from "vitest";
import { echo, keyOf, stage } from "../../test/stage.ts";

test("a job that is scheduled in a chat whose answers go elsewhere reports there too", async () => {
  const replyTo = { server: "chat", session: "alerts" };
  const { say, finish, router, runtime, store } = stage({ routes: [{ match: { session: "a" }, replyTo }] });
  await say("remind us");
  const token = await router.returns.issue("cron", router.turnOf(keyOf("a")));
  await finish("will do");
  runtime.respond = echo;
  await say("stand-up", { server: "cron", session: "job", return: token });
  expect(await store.listReplies(10)).toMatchObject([
    { origin: replyTo, text: "will do" },
    { origin: replyTo, text: "re: stand-up" },
  ]);
});
