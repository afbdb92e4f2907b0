import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTcpServer, getDefaultAutoSelectFamilyAttemptTimeout } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { httpProxy, listen, socksProxy } from "../test/proxies.ts";
import { configureNetwork, createDispatcher, openConnection, proxyFor } from "./index.ts";

const website = () => listen(createServer((request, response) => response.end(request.headers.host)));

async function get(url: string, env: Record<string, string>) {
  const dispatcher = await createDispatcher(env);
  onTestFinished(() => dispatcher.destroy());
  return fetch(url, { dispatcher }).then(
    (response) => response.text(),
    (error) => error.cause.message,
  );
}

describe.each([
  ["http", httpProxy],
  ["socks5", socksProxy],
  ["socks5h", socksProxy],
])("a proxy at %s://", (scheme, start) => {
  test("carries a request, with an encoded password, and never one to loopback", async () => {
    const [proxy, port] = [await start("ada:p@ss/word"), await website()];
    const env = { ALL_PROXY: `${scheme}://ada:p%40ss%2Fword@${proxy.address}` };
    expect(await get(`http://site.test:${port}`, env)).toBe(`site.test:${port}`);
    expect(await get(`http://localhost:${port}`, env)).toBe(`localhost:${port}`);
    expect(proxy.asked).toEqual([`site.test:${port}`]);
  });

  test("carries TLS for the destination's name", async () => {
    const greeting = Promise.withResolvers<string>();
    const port = await listen(
      createTcpServer((socket) =>
        socket.once("data", (bytes) => {
          greeting.resolve(bytes.toString("latin1"));
          socket.destroy();
        }),
      ),
    );
    await get(`https://site.test:${port}`, { HTTPS_PROXY: `${scheme}://${(await start()).address}` });
    // 0x16 starts a TLS handshake, whose first message names the server.
    expect([(await greeting.promise).charCodeAt(0), await greeting.promise]).toEqual([
      0x16,
      expect.stringContaining("site.test"),
    ]);
  });

  test("that refuses is named with its variable, and without the password", async () => {
    const { address } = await start("ada:right");
    const error = await get("https://site.test", { https_proxy: `${scheme}://ada:swordfish@${address}` });
    expect(error).toMatch(
      new RegExp(`the proxy ${address} did not connect to site.test .* Check https_proxy`),
    );
    expect(error).not.toContain("swordfish");
  });

  test("carries a plain connection on which the server speaks first", async () => {
    const port = await listen(createTcpServer((socket) => socket.end("hello")));
    const env = { HTTPS_PROXY: `${scheme}://${(await start()).address}` };
    const socket = await openConnection({ host: "site.test", port, secure: true }, env);
    expect(String((await once(socket, "data"))[0])).toBe("hello");
  });
});

test.each(["ftp://gateway", "http://", "http://ada:a/b@gateway"])(
  "%s is an error, not a way around",
  async (value) => {
    expect(await get("https://site.test", { HTTPS_PROXY: value })).toMatch(
      /^HTTPS_PROXY is not the address of a proxy/,
    );
  },
);

test.each([
  ["127.8.0.1", "", true],
  ["::1", "", true],
  ["::ffff:7f00:1", "", true],
  ["app.localhost", "", true],
  ["example.com", "", false],
  ["example.com", "other.org, *", true],
  ["api.Example.com.", ".example.com", true],
  ["example.com", "*.example.com", true],
  ["badexample.com", "example.com", false],
  ["example.com", "example.com:443", true],
  ["example.com", "example.com:80", false],
  ["10.1.2.3", "10.0.0.0/8", true],
  ["11.1.2.3", "10.0.0.0/8,11.0.0.0/99", false],
  ["fd00::5", "fd00::/8", true],
  ["fd00::5", "[fd00::5]:443", true],
])("%s with NO_PROXY=%s goes direct: %s", (host, NO_PROXY, direct) => {
  const proxy = proxyFor({ host, port: 443, secure: true }, { HTTPS_PROXY: "gateway:3128", NO_PROXY });
  expect(proxy?.url.href).toBe(direct ? undefined : "http://gateway:3128/");
});

test("a configured process needs no more than the variable", async () => {
  const [proxy, port] = [await httpProxy(), await website()];
  await configureNetwork({ http_proxy: proxy.address });
  expect(await (await fetch(`http://site.test:${port}`)).text()).toBe(`site.test:${port}`);
  expect(getDefaultAutoSelectFamilyAttemptTimeout()).toBeGreaterThan(3000);
});
