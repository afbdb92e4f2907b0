import { once } from "node:events";
import { get } from "node:http";
import { expect, test } from "vitest";
import { host } from "../../test/host.ts";

// Only Linux has a second loopback address.
test.runIf(process.platform === "linux").each([
  ["127.0.0.1", 403],
  ["127.0.0.2", 200],
])("with the metrics' host %s, a probe under a service's name gets %i", async (address, status) => {
  const { daemon } = host({ daemon: { metrics: { port: 0, host: address } } });
  let port: string | undefined;
  daemon.on("log", ({ fields }) => {
    port ??= fields.url && new URL(fields.url).port;
  });
  await daemon.start();
  const probe = get(`http://${address}:${port}/healthz`, { headers: { host: "hooman.svc" } });
  const [response] = await once(probe, "response");
  expect(response.resume().statusCode).toBe(status);
});
