import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isListed, literalAddress, loopbackEntries, mayConnect, parseDestination } from "./addresses.ts";

const site = { host: "example.com", port: 443 };

test.each([
  ["Example.COM.", "example.com", 443],
  ["example.com:80", "example.com", 80],
  ["0x7f.1:22", "127.0.0.1", 22],
  ["2130706433", "127.0.0.1", 443],
  ["[::1]:8080", "::1", 8080],
  ["bücher.example", "xn--bcher-kva.example", 443],
])("%s is read as %s, port %i", (authority, host, port) => {
  expect(parseDestination(authority, 443)).toEqual({ host, port });
});

test.each(["", "a b", "example.com@evil.test", "example.com/x", "example.com:99999"])(
  "%j is no destination",
  (text) => {
    expect(parseDestination(text, 443)).toBeUndefined();
  },
);

test.each([
  ["example.com", true],
  ["EXAMPLE.com:443", true],
  ["*.com", true],
  ["*", true],
  ["example.com:80", false],
  ["*.example.com", false],
  ["ample.com", false],
  ["example.co", false],
])("the entry %s covers example.com:443: %s", (entry, covers) => {
  expect(isListed([entry], site)).toBe(covers);
});

const LOCAL = [
  ...[
    "127.0.0.1",
    "127.9.9.9",
    "0.0.0.0",
    "10.1.2.3",
    "172.16.0.1",
    "192.168.1.1",
    "169.254.169.254",
    "100.64.0.1",
  ],
  ...["224.0.0.1", "255.255.255.255", "::1", "::", "fe80::1", "fd00::1", "::ffff:10.0.0.1", "::ffff:7f00:1"],
  ...["::a00:1", "64:ff9b::a00:1", "2002:7f00:1::"],
];

test.each(LOCAL)("a name that resolves to %s is refused, unless it is listed without a *", (address) => {
  expect(mayConnect([], site, address, [])).toBe(false);
  expect(mayConnect(["*", "*.com", "example.com:80", "other.example"], site, address, [])).toBe(false);
  expect(mayConnect(["example.com"], site, address, [])).toBe(true);
});

test("a public address is open, unless it is this machine's own", () => {
  expect(mayConnect([], site, "93.184.215.14", ["10.0.0.2", "::1"])).toBe(true);
  expect(mayConnect([], site, "2606:4700::1111", [])).toBe(true);
  expect(mayConnect([], site, "::ffff:93.184.215.14", ["93.184.215.14"])).toBe(false);
});

test("a private address can be listed itself, with its port", () => {
  expect(mayConnect(["10.0.0.5:443"], site, "10.0.0.5", [])).toBe(true);
  expect(mayConnect(["10.0.0.5:5432"], site, "10.0.0.5", [])).toBe(false);
});

test("no spelling of a private address passes", async () => {
  const octet = fc.integer({ min: 0, max: 255 });
  const spellings = fc.tuple(fc.constantFrom(10, 127, 0), octet, octet, octet).chain((parts) => {
    const whole = parts.reduce((sum, part) => sum * 256 + part);
    const inBase = (prefix, radix) => parts.map((part) => prefix + part.toString(radix)).join(".");
    return fc.constantFrom(
      `${whole}`,
      `0x${whole.toString(16)}`,
      inBase("0x", 16),
      inBase("0", 8),
      `[::ffff:${parts.join(".")}]`,
    );
  });
  const refused = fc.property(spellings, (spelling) => {
    const destination = parseDestination(spelling, 80);
    return !mayConnect(["*"], destination, literalAddress(destination.host), []);
  });
  await fc.assert(refused, { seed: 1 });
});

test("the loopback entries are told from the others", () => {
  expect(loopbackEntries(["localhost:5432", "127.0.0.1", "10.0.0.5:80", "example.com", "*"])).toEqual([
    { host: "localhost", port: 5432 },
    { host: "127.0.0.1", port: 0 },
  ]);
});
