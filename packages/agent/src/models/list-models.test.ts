import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { listModels } from "./list-models.ts";

test("the query of a provider's address goes with the request for its models", async () => {
  const server = createServer(({ url }, response) => response.end(JSON.stringify({ data: [{ id: url }] })));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const baseURL = `http://127.0.0.1:${server.address().port}/v1?api-version=2027`;
  const models = {
    providers: [{ name: "cloud", provider: "openai", options: { baseURL, apiKey: "dummy" } }],
    llms: [{ name: "small", provider: "cloud", options: { model: "any" } }],
  };
  expect(await listModels(models, "small")).toEqual(["/v1/models?api-version=2027"]);
});
