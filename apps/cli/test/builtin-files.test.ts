import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { stopListening } from "../../../packages/agent/test/listen.ts";
import { mockModel } from "../../../packages/agent/test/mock-model.ts";
import { pdf } from "../../../packages/toolbox/test/samples.ts";
import { FakeChannel, Home, startHome } from "./harness/index.ts";

afterEach(stopListening);

test("the built-in agent reads a PDF that was just sent with no approval, also with a cwd", async () => {
  const [model, chat] = [await mockModel([{ text: "It is 42." }]), new FakeChannel()];
  const config = {
    providers: [{ name: "mock", provider: "openai-compatible", options: { baseURL: model.url } }],
    llms: [{ name: "main", provider: "mock", options: { model: "qwen3" } }],
    agents: { reader: { preset: "builtin", cwd: new Home().path } },
    permissions: { operators: ["chat:ana"] },
  };
  await startHome({ servers: { chat }, agent: "reader", config });
  await chat.exchange("/status");
  const invoice = join(chat.connection.env.HOOMAN_ATTACHMENTS, "invoice.pdf");
  writeFileSync(invoice, pdf("Total 42 euros"));

  expect((await chat.exchange("How much?", { attachments: [invoice] })).text).toBe("It is 42.");
  expect(model.requests[0].text).toContain("Total 42 euros");
  expect(chat.approvals).toEqual([]);
});
