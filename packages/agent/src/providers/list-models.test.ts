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

test("OpenRouter's key is checked where OpenRouter checks it", async () => {
  const server = createServer(({ url, headers }, response) => {
    const isRefused = url === "/api/v1/key" && headers.authorization !== "Bearer right";
    response.writeHead(isRefused ? 401 : 200).end(JSON.stringify({ data: [{ id: "a/b" }] }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const baseURL = `http://127.0.0.1:${server.address().port}`;
  const llms = [{ name: "l", provider: "p", options: { model: "any" } }];
  const list = (apiKey: string) =>
    listModels(
      { providers: [{ name: "p", provider: "openrouter", options: { baseURL, apiKey } }], llms },
      "l",
    );
  expect(await list("right")).toEqual(["a/b"]);
  await expect(list("wrong")).rejects.toThrow("refused the key (HTTP 401)");
});
