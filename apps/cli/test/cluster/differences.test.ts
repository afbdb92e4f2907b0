import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { query, usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { apiOf, company } from "./company.ts";

const postgres = usePostgres();

function edit(home, change) {
  const config = JSON.parse(readFileSync(join(home.path, "config.json"), "utf8"));
  change(config);
  return home.write("config.json", config);
}

test("status and doctor name the nodes that differ, and in what", async () => {
  const url = await postgres.database();
  const { a, b, c } = (await company(url, ["a", "b", "c"])).nodes.homes;
  const differences = async () => (await apiOf(a).call("status", {})).differences;
  expect(await differences()).toEqual([]);
  await edit(c, (config) => {
    config.daemon.sessions.max = 7;
    config.store.maxFolderMB = 8;
    Object.assign(config, { permissions: { deny: ["agent:execute"] }, timezone: "Asia/Tokyo" });
  });
  const sides = [["a", "b"], ["c"]];
  await expect
    .poll(differences)
    .toEqual([{ settings: ["permissions.deny", "store.maxFolderMB", "timezone"], sides }]);
  const sentence = "Nodes differ in permissions.deny, store.maxFolderMB, timezone: a, b against c.";
  expect((await b.run("status")).output).toContain(sentence);

  await c.stop();
  expect(await differences()).toEqual([]);
  const { findings } = JSON.parse((await c.run("doctor", "--json")).output);
  expect(findings).toContainEqual({
    level: "warning",
    subject: "nodes",
    text: expect.stringContaining(sentence),
  });

  await query(
    url,
    `UPDATE hooman.records SET value = (value::jsonb || '{"version": "9.0.0"}')::text WHERE key = 'b'`,
  );
  expect((await a.run("status")).output).toMatch(/Nodes differ in version: a \(.*\) against b \(9\.0\.0\)/);
});
