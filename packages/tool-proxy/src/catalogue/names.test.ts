import * as fc from "fast-check";
import { expect, test } from "vitest";
import { assignNames, DEFAULT_TOOL_NAMES } from "./names.ts";

const claim = (server: string, name: string, template = DEFAULT_TOOL_NAMES, index = 0) => ({
  template,
  server: { name: server, index },
  name,
});
const namesOf = (...claims) => [...assignNames(claims).keys()];

test.each([
  ["{server}__{tool}", "my_files__read"],
  ["mcp_{index}_{tool}", "mcp_2_read"],
  ["mcp_{key}_{tool}", "mcp_My-Files_read"],
  ["{tool}", "read"],
])("the template %s gives %s", (template, name) => {
  expect(namesOf(claim("My-Files", "read", template, 2))).toEqual([name]);
});

test("a legal name wins over one that had to be changed, whichever comes first", () => {
  const [dotted, plain] = namesOf(claim("google", "docs.create"), claim("google", "docs_create"));
  expect(plain).toBe("google__docs_create");
  expect(dotted).toMatch(/^google__docs_create_[\da-f]{6}$/);
});

test("a long key is cut before the tool's name is", () => {
  expect(namesOf(claim("k".repeat(60), "create_issue"))[0]).toMatch(/^k{16}__create_issue_[\da-f]{6}$/);
});

test("placeholders in a key or a name are only text", () => {
  expect(namesOf(claim("{tool}", "$&{key}", "{key}_{tool}"))[0]).toMatch(/^_tool_____key__[\da-f]{6}$/);
});

const word = fc.oneof(
  fc.string({ unit: "binary", minLength: 1 }),
  fc.stringMatching(/^[aA._-]{1,3}$/),
  fc.stringMatching(/^x{45,60}[ab]$/),
);
const pairs = fc.uniqueArray(fc.tuple(word, word), {
  selector: (pair) => JSON.stringify(pair),
  maxLength: 30,
});

test("every tool gets a name of its own that fits behind an agent's prefix", async () => {
  const templates = fc.constantFrom(DEFAULT_TOOL_NAMES, "{tool}", "mcp_{key}_{tool}");
  const property = fc.property(pairs, templates, (pairs, template) => {
    const claims = pairs.map(([server, name]) => claim(server, name, template));
    const named = assignNames(claims, ["a"]);
    expect([...named.values()]).toEqual(claims);
    expect(named.has("a")).toBe(false);
    for (const name of named.keys()) expect(`mcp__hooman__${name}`).toMatch(/^[\w-]{1,64}$/);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a suffix does not depend on what else is listed, or on the order", async () => {
  const property = fc.property(pairs, (pairs) => {
    const dotted = claim("google", "docs.create");
    const others = pairs.map(([server, name]) => claim(server, name));
    expect(namesOf(...others, dotted).at(-1)).toBe(namesOf(dotted)[0]);
  });
  await fc.assert(property, { seed: 2, numRuns: 100 });
});
