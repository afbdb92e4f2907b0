import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { startedHost } from "../../../packages/daemon/test/host.ts";
import { serveConsole } from "../src/server.ts";

async function stage(options) {
  const { daemon } = await startedHost();
  const pages = mkdtempSync(join(tmpdir(), "hooman-pages-"));
  writeFileSync(join(pages, "index.html"), "<head></head>");
  const addresses = [];
  const server = await serveConsole({
    api: daemon.api,
    diagnose: async () => [],
    pages,
    ...options,
    onSignIn: (next) => addresses.push(next),
  });
  onTestFinished(() => server.close().then(() => rmSync(pages, { recursive: true })));
  const { search } = new URL(server.address);
  const origin = `http://127.0.0.1:${server.port}`;

  const ask = (path, headers = {}, method = path.startsWith("/api") ? "POST" : "GET") =>
    new Promise((resolve, reject) => {
      const defined = Object.fromEntries(Object.entries(headers).filter(([, value]) => value !== undefined));
      request(origin + path, { method, headers: defined }, async (answer) =>
        resolve({ status: answer.statusCode, headers: answer.headers, body: await text(answer) }),
      )
        .on("error", reject)
        .end(method === "POST" ? "{}" : undefined);
    });
  const first = await ask(`/${search}`);
  const [cookie] = first.headers["set-cookie"][0].split(";");
  const signedIn = { origin, cookie, "x-hooman-key": /content="(.*?)"/.exec(first.body)[1] };
  return { ask, origin, first, search, signedIn, addresses };
}

test("the secret works once, and becomes a cookie that scripts and other sites cannot use", async () => {
  const { ask, first, search, addresses } = await stage();
  expect(first.headers["set-cookie"][0]).toMatch(/HttpOnly; SameSite=Strict/);
  expect(first.headers["content-security-policy"]).toMatch(/default-src 'none'.*script-src 'self';/);
  for (const path of [`/${search}`, "/?secret=", "/", "/approvals", "/assets/index.js"])
    expect((await ask(path)).status).toBe(401);
  expect((await ask(`/${new URL(addresses[0]).search}`)).status).toBe(200);
});

test("the cookie alone, which every port of the host is sent, opens nothing", async () => {
  const { ask, signedIn, search } = await stage();
  const key = signedIn["x-hooman-key"];
  expect((await ask("/api/call/status", signedIn)).status).toBe(200);
  for (const path of ["call/status", "watch", "doctor", "audit.csv"])
    for (const missing of ["x-hooman-key", "cookie"])
      expect((await ask(`/api/${path}`, { ...signedIn, [missing]: undefined })).status).toBe(401);
  for (const path of ["/", `/${search}`])
    expect((await ask(path, { cookie: signedIn.cookie })).body).not.toContain(key);
});

test("another host or origin is refused, even when signed in", async () => {
  const { ask, signedIn } = await stage();
  for (const wrong of [
    { host: "rebound.example" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
    { origin: undefined },
  ])
    expect((await ask("/api/call/status", { ...signedIn, ...wrong })).status).toBe(403);
});

test("only the listed operations are offered", async () => {
  const { ask, signedIn } = await stage();
  for (const name of ["proxy.open", "local.send", "returns.list", "constructor"])
    expect((await ask(`/api/call/${name}`, signedIn)).status).toBe(404);
});

test("a browser that leaves in the middle of a stream does no harm", async () => {
  const { ask, origin, signedIn } = await stage();
  const watch = async () =>
    (await fetch(`${origin}/api/watch`, { method: "POST", headers: signedIn, body: "{}" })).body.getReader();
  for (const reader of [await watch(), await watch()]) {
    await reader.read();
    await reader.read();
    await reader.cancel();
  }
  expect((await ask("/api/call/status", signedIn)).status).toBe(200);
});

test("it also answers under the origin that a proxy gives it", async () => {
  const proxy = new URL("https://box.example");
  const { ask, signedIn, addresses } = await stage({ origin: proxy });
  expect(addresses[0]).toContain("https://box.example/?secret=");
  expect(
    (await ask("/api/call/status", { ...signedIn, host: proxy.host, origin: proxy.origin })).status,
  ).toBe(200);
});
