import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { httpProxy, listen } from "../../../network/test/proxies.ts";
import { callerOf } from "../../test/caller.ts";
import { pdf } from "../../test/samples.ts";
import { webFetchTool } from "./web-fetch.ts";

// No name is really looked up. As behind many proxies, only the inner network's names resolve.
vi.mock("node:dns/promises", () => ({
  lookup: async (host) =>
    ["127.0.0.1", "wiki.test"].includes(host)
      ? [{ address: "127.0.0.1", family: 4 }]
      : Promise.reject(new Error("ENOTFOUND")),
}));

/** A site on loopback. Each page is `[status, headers, body]`, and any other path never answers. */
async function site(pages) {
  const visited = [];
  const server = createServer(({ url }, response) => {
    visited.push(url);
    const [status, headers, body] = pages[url] ?? [];
    if (status) response.writeHead(status, headers).end(body);
  });
  const host = `127.0.0.1:${await listen(server)}`;
  return { host, url: `http://${host}`, visited };
}

const page = (body, type = "text/plain") => [200, { "content-type": type }, body];
const redirect = (location) => [302, { location }];
const fetcher = (privateHosts, options = {}) => {
  const call = callerOf([webFetchTool({ env: {}, privateHosts, ...options })]);
  return (url, args = {}, context = {}) => call("web_fetch", { url, ...args }, context);
};

test("a page comes as Markdown, with its tables, code and whole links, and without scripts or menus", async () => {
  const html = `<!doctype html><html><head><meta charset="windows-1252"><title>Café</title><style>p{}</style></head>
    <body><nav><a href="/">Home</a></nav><script>track()</script><h2>Prices</h2>
    <p>Set max_size to 10<sup>3</sup> &amp; see <a href="../faq?a=1">the FAQ</a>.</p>
    <table><tr><th>Item</th><th>Was</th><th>Now</th></tr>
      <tr><td>Tea | pot</td><td></td><td><p>4</p></td></tr><tr><td colspan="2">All</td><td>9</td></tr></table>
    <pre>if (a &lt; b)\n  go()</pre>`;
  const { url, host } = await site({ "/shop/list": page(Buffer.from(html, "latin1"), "text/html") });
  expect((await fetcher([host])(`${url}/shop/list`)).split("\n").filter(Boolean)).toEqual([
    `[From ${url}/shop/list]`,
    "# Café",
    "## Prices",
    `Set max_size to 10^3 & see [the FAQ](${url}/faq?a=1).`,
    "| Item | Was | Now |",
    "| --- | --- | --- |",
    "| Tea \\| pot |  | 4 |",
    "| All | | 9 |",
    ...["````", "if (a < b)", "  go()", "````"],
  ]);
});

test("long text comes in parts, a PDF as its text, and a failure with its status", async () => {
  const { url, host } = await site({
    "/long": page(`${"a".repeat(30_000)}end`),
    "/bill": page(pdf("Total 42 euros"), "application/octet-stream"),
    "/blob": page(Buffer.alloc(9)),
    "/gone": [404, {}, "No such page"],
  });
  const get = fetcher([host]);
  expect(await get(`${url}/long`)).toContain("a\n[30003 characters in all. Go on with offset 30000]");
  expect(await get(`${url}/long`, { offset: 30_000 })).toMatch(/\]\nend$/);
  expect(await get(`${url}/bill`)).toContain("Total 42 euros");
  expect(await get(`${url}/blob`)).toMatch(/^ERROR .* is not text/);
  expect(await get(`${url}/gone`)).toMatch(/^ERROR .*HTTP 404.\nNo such page/);
});

test("a private address is reached only if it is named, also after a redirect that was approved", async () => {
  const inner = await site({ "/": page("inside") });
  const outer = await site({ "/": redirect(inner.url) });
  for (const hosts of [[], ["*"], [outer.host]])
    expect(await fetcher(hosts)(inner.url)).toMatch(/^ERROR .*private address.*agent:fetch/);
  expect(await fetcher([outer.host])(outer.url, {}, { permit: async () => true })).toMatch(/private address/);
  expect(inner.visited).toEqual([]);
});

test("the proxy variables are followed, but not to a name that leads to a private address", async () => {
  const [{ url }, proxy] = [await site({ "/": page("through") }), await httpProxy()];
  const { port } = new URL(url);
  const get = fetcher([], { env: { HTTP_PROXY: `http://${proxy.address}` } });
  expect(await get(`http://site.test:${port}`)).toMatch(/through$/);
  expect(await get(`http://wiki.test:${port}`)).toMatch(/private address/);
  expect(proxy.asked).toEqual([`site.test:${port}`]);
});

test("a redirect to another host is decided, and one within the host is not", async () => {
  const other = await site({ "/end": page("arrived") });
  const first = await site({
    "/a": redirect("/b"),
    "/b": redirect(`${other.url}/end`),
    "/o": redirect("/o"),
  });
  const get = fetcher([first.host, other.host]);
  expect(await get(`${first.url}/a`, {}, { permit: async () => false })).toMatch(/^ERROR .*not approved/);
  expect(other.visited).toEqual([]);
  const asked = [];
  const permit = async (args) => asked.push(args) > 0;
  expect(await get(`${first.url}/a`, {}, { permit })).toBe(`[From ${other.url}/end]\narrived`);
  expect(asked).toEqual([{ url: `${other.url}/end` }]);
  expect(await get(`${first.url}/o`)).toMatch(/redirects more than 5 times/);
});

test("a download stops at its limits of unpacked size and of time", async () => {
  const packed = gzipSync(Buffer.alloc(6 * 2 ** 20, "a"));
  const { url, host } = await site({ "/big": [200, { "content-encoding": "gzip" }, packed] });
  expect(await fetcher([host])(`${url}/big`)).toMatch(/^ERROR .*over 5 MiB/);
  expect(await fetcher([host], { timeoutMs: 50 })(`${url}/slow`)).toMatch(/^ERROR .*more than 0.05 s/);
});

test.each([
  ["file:///notes.txt", "must start with https://"],
  ["https://ana:pw@shop.invalid/", "must not hold a user"],
  ["https://SHOP.invalid./a", "Write the url as https://shop.invalid/a"],
  ["https://sh%6fp.invalid", "Write the url as https://shop.invalid/"],
])("%s is refused before anyone is asked", async (url, words) => {
  await expect(webFetchTool({ env: {} }).preview({ url })).rejects.toThrow(words);
});
