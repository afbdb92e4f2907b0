import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { AgentAction } from "@hooman/core";
import { expect, onTestFinished, test } from "vitest";
import { ALWAYS, DENY, HOST, SANDBOX, shell, stage } from "../../test/stage.ts";

const edit = (...paths: string[]): AgentAction => ({
  kind: "edit",
  title: "Edit",
  input: {},
  paths,
  diffs: [],
});
const fetchOf = (url: string): AgentAction => ({ ...edit(), kind: "fetch", input: { url } });

/** Whether the action runs with nobody approving it. */
async function passes({ permit, channels }: ReturnType<typeof stage>, action: AgentAction) {
  channels.script.splice(0, 1, DENY);
  const allowed = await permit(action);
  channels.script.length = 0;
  return allowed;
}

function project() {
  const own = mkdtempSync(join(tmpdir(), "patterns-"));
  onTestFinished(() => rmSync(own, { recursive: true }));
  const base = join(own, "clone");
  for (const folder of ["clone/src/lib", "other/src"]) mkdirSync(join(own, folder), { recursive: true });
  symlinkSync(join(own, "other"), join(base, "src/out"));
  symlinkSync(join(own, "missing"), join(base, "src/dangling"));
  return { own, base, directories: () => ({ private: own, base, outgoing: own }) };
}

test.each([
  ["npm test", true],
  ["npm test:unit -- --grep 'a; b' src/*.ts", true],
  ['npm "test" && git status | wc -l\nnpm test', true],
  ["git log", true],
  ["git logs", false],
  ["git status --short", false],
  ["rm build/a build/*.o", true],
  ["rm build/a notes", false],
  ["rm build/../notes", false],
  ["rm build/.?/notes", false],
  ["./scripts/check --all", true],
  ["./scripts/../check", false],
  ["npm install", false],
  ["npm t*", false],
  ["'npm test'", false],
  ["npm test; touch x", false],
  ["npm test & npm test", false],
  ["npm test $(npm test)", false],
  ['npm test "`npm test`"', false],
  ["npm test $HOME", false],
  ["npm test > out", false],
  ["npm test 2>&1", false],
  ["npm test |& wc -l", false],
  ["CI=1 npm test", false],
  ["(npm test)", false],
  ["npm test # ; touch x", false],
  ["npm test {a,b}", false],
  ["npm test 'a[$(touch x)]'", false],
  ["npm test 'open", false],
  ["", false],
])("whether the patterns allow %j is %s", async (command, allowed) => {
  const patterns = ["npm test*", "git status", "git log *", "wc -l", "rm build/*", "./scripts/*"];
  const scene = stage({ allow: patterns.map((pattern) => `agent:execute(${pattern})`) });
  expect(await passes(scene, shell(command))).toBe(allowed);
});

test.each(["ls && rm -r x", "echo $(rm -r x)", "A=1 'rm' -r x", "if true; then rm -r x; fi"])(
  "a deny rule finds its command inside %j",
  async (command) => {
    const { permit, by } = stage({ yolo: true, deny: ["agent:execute(rm *)"] });
    expect([await permit(shell(command)), by]).toEqual([false, ["rule agent:execute(rm *)"]]);
  },
);

test.each([
  ["src/a.ts", true],
  ["src/new/[id]/a.ts", true],
  ["app/[id]/(shop)/page.tsx", true],
  ["app/i/(shop)/page.tsx", false],
  ["README.md", true],
  ["src2/a.ts", false],
  ["src/.git/config", false],
  ["src/../package.json", false],
  ["src/out/../lib/a.ts", false],
  ["src/out/a.ts", false],
  ["src/dangling", false],
  ["../other/src/a.ts", false],
])("whether the path patterns allow %s is %s", async (path, allowed) => {
  const { base, directories } = project();
  for (const root of ["", `${base}/`]) {
    const allow = ["src/**", "app/[id]/(shop)/*.tsx", "README.md"].map(
      (each) => `agent:edit(${root}${each})`,
    );
    expect(await passes(stage({ allow }, {}, { directories }), edit(`${base}/${path}`))).toBe(allowed);
  }
});

test("every file of an edit must match, and a working directory that became a link matches nothing", async () => {
  const { own, base, directories } = project();
  const scene = stage({ allow: ["agent:edit(src/**)"] }, {}, { directories });
  expect(await passes(scene, edit(`${base}/src/a`, `${base}/b`))).toBe(false);
  expect(await passes(scene, edit("src/a"))).toBe(false);
  rmSync(base, { recursive: true });
  symlinkSync(join(own, "other"), base);
  expect(await passes(scene, edit(`${base}/src/a`))).toBe(false);
});

test.each([
  ["https://docs.example.com/a?b", true],
  ["http://DOCS.example.com", true],
  ["https://a.b.wiki.test/", true],
  ["https://api.test/v1/users", true],
  ["https://api.test/v1/../admin", false],
  ["https://docs.example.com:8443/", false],
  ["https://docs.example.com.other.test/", false],
  ["https://docs.example.com@other.test/", false],
  ["https://docs.example.com\\@other.test/", false],
  ["https://other.test/a.wiki.test", false],
  ["file://docs.example.com/a", false],
])("whether the address patterns allow %s is %s", async (url, allowed) => {
  const allow = ["docs.example.com", "*.wiki.test", "https://api.test/v1/*"].map(
    (each) => `agent:fetch(${each})`,
  );
  expect(await passes(stage({ allow }), fetchOf(url))).toBe(allowed);
});

test("a denied host is denied in any spelling", async () => {
  const { permit } = stage({ yolo: true, deny: ["agent:fetch(bad.test)"] });
  expect(await permit(fetchOf("https://BAD.test.:8443?a"))).toBe(false);
});

test("Always offers a narrow pattern, shows it, and then holds for what it matches", async () => {
  const { base, directories } = project();
  const scene = stage({ allow: ["agent:execute(wc -l)"] }, {}, { directories });
  const offers = [
    [shell("npm test -- a | wc -l"), "npm test *", shell("npm test b"), shell("npm testx")],
    [
      shell("git add . && git commit -m a"),
      "git add *, git commit *",
      shell("git commit"),
      shell("git push"),
    ],
    [shell("rm *"), undefined, shell("rm *"), shell("rm a")],
    [edit(`${base}/src/lib/a`), "src/lib/**", edit(`${base}/src/lib/b/c`), edit(`${base}/src/a`)],
    [fetchOf("https://a.test/1"), "a.test", fetchOf("https://a.test/2"), fetchOf("https://b.test/")],
  ] as const;
  for (const [action, pattern, alike, other] of offers) {
    scene.channels.script.push(ALWAYS);
    await scene.permit(action);
    expect(scene.channels.shown.at(-1)).toMatchObject({ rememberable: true, pattern });
    expect([await passes(scene, alike), await passes(scene, other)]).toEqual([true, false]);
  }
});

test("a pattern that was granted in a sandbox does not hold on the host", async () => {
  let place = SANDBOX;
  const scene = stage({ operators: ["slack:ana"] }, {}, { placeOf: () => place });
  scene.channels.script.push(ALWAYS);
  await scene.permit(shell("npm test"));
  expect(await passes(scene, shell("npm test a"))).toBe(true);
  place = HOST;
  expect(await passes(scene, shell("npm test a"))).toBe(false);
});

test("a stored grant for exactly `git add *` is no pattern", async () => {
  const scene = stage();
  const grant = { server: "slack", user: "ana", conversation: "C1", action: "agent:execute(git add *)" };
  await scene.store.addGrant(grant, 0);
  expect([await passes(scene, shell("git add *")), await passes(scene, shell("git add a"))]).toEqual([
    true,
    false,
  ]);
});
