import { METHOD } from "@hooman/channel-protocol";
import { expect, test } from "vitest";
import { DURABLE, stage } from "../../test/stage.ts";

const KNOWN = { secrets: ["acme.example"], credentials: ["token-0123456789"] };

test("a notice shows no secret, and an answer no credential, also after the configuration has changed", async () => {
  const { host, server, outbox } = stage(DURABLE);
  host.hide(KNOWN);
  host.hide({ secrets: [], credentials: [] });
  for (const kind of ["notice", "answer"] as const)
    outbox.add(kind, "a", { kind, text: "acme.example refused token-0123456789" });
  await expect
    .poll(() => server.got(METHOD.reply).map(({ text }) => text))
    .toEqual(["[redacted] refused [redacted]", "acme.example refused [redacted]"]);
});

test("progress shows no secret, nor the start of one that is still being written", async () => {
  const { host, server } = stage(DURABLE);
  host.hide(KNOWN);
  const turn = { replyId: "r", origin: { server: "chat" }, state: "working" } as const;
  host.progress({ ...turn, text: "It is token-012345", activity: "curl acme.example" });
  await expect
    .poll(() => server.got(METHOD.progress))
    .toMatchObject([{ text: "It is [redacted]", activity: "curl [redacted]" }]);
});
