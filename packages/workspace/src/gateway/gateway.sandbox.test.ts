import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { listen, stage } from "../../test/stage.ts";

const hello = (_, response) => response.end("hello");
const viaProxy = "curl -sS --noproxy '' --proxy $HTTP_PROXY";

test("a service on the host's loopback is out of reach, and nobody is asked about it", async () => {
  let reached = 0;
  const port = await listen((_, response) => response.end(String(++reached)));
  const asked = [];
  const ana = await stage({ permitHost: async (...args) => asked.push(args) > 0 }).open("ana", undefined, {
    hosts: ["*"],
  });
  expect(await ana.run(`curl -sS http://127.0.0.1:${port}`)).toMatch(/connect/i);
  for (const host of ["127.0.0.1", "localhost", "0x7f.1", "app.localhost"]) {
    expect(await ana.run(`${viaProxy} http://${host}:${port}`)).toContain("list it in sandbox.hosts");
    expect(await ana.run(`${viaProxy} --proxytunnel http://${host}:${port}`)).toContain("403");
  }
  expect([reached, asked]).toEqual([0, []]);
});

test("a listed host is reached at its own port only, and a server inside still is", async () => {
  const [listed, other] = [await listen(hello), await listen(hello)];
  const ana = await stage().open("ana", undefined, { hosts: [`localhost:${listed}`] });
  expect(await ana.run(`curl -sS http://localhost:${listed}; ${viaProxy} http://localhost:${listed}`)).toBe(
    "hellohello",
  );
  expect(await ana.run(`${viaProxy} http://localhost:${other}`)).toContain("sandbox.hosts");
  const inside = `http.createServer((_, r) => r.end("inside")).listen(3000, async () => process.exit(console.log(await (await fetch("http://localhost:3000")).text())))`;
  expect(await ana.run(`node --no-warnings -e '${inside}'`)).toBe("inside");
});

test("a listed host works over TLS, under the host's certificate authorities", async () => {
  const { user } = stage();
  const [key, cert] = [join(user, "key.pem"), join(user, "cert.pem")];
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
  const newKey = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", key];
  execFileSync("openssl", ["req", "-x509", ...newKey, "-out", cert, ...subject], { stdio: "ignore" });
  const port = await listen(hello, createServer({ key: readFileSync(key), cert: readFileSync(cert) }));
  const env = { CURL_CA_BUNDLE: cert, NODE_EXTRA_CA_CERTS: cert };
  const ana = await stage({ env }).open("ana", undefined, { hosts: ["localhost"] });
  expect(await ana.run(`curl -sS https://localhost:${port}`)).toBe("hello");
  expect(
    await ana.run(
      `node --no-warnings -e 'fetch("https://localhost:${port}").then((r) => r.text()).then(console.log)'`,
    ),
  ).toBe("hello");
});

test("another host is put to the conversation, and is reached through the host's proxy only if allowed", async () => {
  const site = await listen(hello);
  const tunnels = [];
  const { createServer: createProxy } = await import("node:http");
  const { connect } = await import("node:net");
  const proxy = createProxy().on("connect", ({ url }, client) => {
    tunnels.push(url);
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client
      .on("error", () => {})
      .pipe(connect(site, "127.0.0.1"))
      .pipe(client);
  });
  const env = { ALL_PROXY: `http://127.0.0.1:${await listen(hello, proxy)}` };
  const asked = [];
  async function permitHost(conversations, { host, port }) {
    asked.push(`${conversations} ${host}:${port}`);
    return host === "yes.invalid";
  }
  const ana = await stage({ env, permitHost }).open("ana");
  expect(await ana.run("curl -sS http://no.invalid")).toContain("not approved");
  expect(await ana.run("curl -sS http://yes.invalid")).toBe("hello");
  expect(asked).toEqual(["chat:c:ana no.invalid:80", "chat:c:ana yes.invalid:80"]);
  expect(tunnels).toEqual(["yes.invalid:80"]);
});

test("the model gets the real key, which never comes inside and opens nothing else", async () => {
  const seen = [];
  const port = await listen(async (request, response) => {
    const key = request.headers["x-api-key"];
    const body = await text(request);
    seen.push([request.url, key, request.headers["x-echo"]]);
    response.writeHead(body === "bad" ? 401 : 200).end(body === "bad" ? `Wrong key: ${key}` : "answer");
  });
  const ana = await stage().open("ana");
  const { url, key } = ana.sandbox.model({
    url: `http://127.0.0.1:${port}/api?version=2`,
    key: "sk-real-key",
  });
  const post = (path, body, curl = "curl -sS") =>
    ana.run(`${curl} --path-as-is -H 'x-api-key: ${key}' -H 'x-echo: ${key}' -d ${body} '${url}${path}'`);

  expect(await post("/v1/messages?beta=true", "hi")).toBe("answer");
  expect(seen).toEqual([["/api/v1/messages?version=2&beta=true", "sk-real-key", key]]);
  expect(await post("/v1/messages", "hi", `${viaProxy} --proxytunnel`)).toBe("answer");
  expect(await post("/v1/messages", "bad")).toBe("Wrong key: [redacted]");
  for (const path of ["/v1/files", "/v1/messages/batches", "/v1/messages/../files", "/v1/threads/1/messages"])
    expect(await post(path, "hi")).toContain("may only ask the model");
  expect(seen).toHaveLength(3);
});

test("an answer streams through as it is written, and the request ends when its reader leaves", async () => {
  const left = Promise.withResolvers();
  const port = await listen((_, response) => response.on("close", left.resolve).write("first\n"));
  const ana = await stage().open("ana");
  const url = ana.sandbox.proxy(`http://127.0.0.1:${port}/mcp`);
  const script = `fetch("${url}").then((r) => r.body.getReader().read()).then(({ value }) => process.exit(console.log(Buffer.from(value).toString())))`;
  expect(await ana.run(`node --no-warnings -e '${script}'`)).toBe("first");
  await left.promise;
});
