import { dirname } from "node:path";
import { expect, test } from "vitest";
import { hostWithLogs } from "../../test/large-results.ts";

const tap = "allow_once";

test.each([{}, { scope: "user" }])(
  "a sandbox with %j reads its results, cannot redirect them, and sees nobody else's",
  async (sandbox) => {
    const { save, say, home } = await hostWithLogs({ sandbox });
    const file = await save("ana", "ana-secret");
    expect(await say("ana", `run grep -c ana-secret ${file}`, { tap })).toBe("9000");
    const folders = [dirname(file), dirname(dirname(file)), dirname(dirname(dirname(file)))];
    const attempts = folders.map((folder) => `mv ${folder} ${folder}-old || ln -s /tmp ${folder}/link`);
    const changed = `run { ${attempts.join(" || ")}; } 2>/dev/null && echo changed || echo refused`;
    expect(await say("ana", changed, { tap })).toBe("refused");
    expect(await say("bo", `run grep -rls ana-secret ${home}`, { tap })).toBe("no output");
  },
);

test("what an operator's session saved on the host does not follow the group into its sandbox", async () => {
  const { save, say, home } = await hostWithLogs({ sandbox: {} });
  await save("boss", "boss-secret", { group: "team" });
  await say("boss", "/new", { group: "team" });
  expect(await say("ana", `run grep -rls boss-secret ${home}`, { group: "team", tap })).toBe("no output");
});

test("a session that moves into a sandbox does not find what an earlier one saved there", async () => {
  const { save, say, home } = await hostWithLogs({ sandbox: {} });
  const team = { group: "team", tap };
  await save("ana", "ana-secret", team);
  await say("boss", "/new", team);
  await say("boss", "say hello", team);
  expect(await say("bo", `run grep -rls ana-secret ${home}`, team)).toBe("no output");
});
