import { expect, test } from "vitest";
import { echo, stage } from "../../test/stage.ts";

const staff = { match: { user: "eng*" }, instructions: "You may refund." };

function thread(...routes) {
  const scene = stage({ routes });
  scene.runtime.respond = echo;
  async function turn(user, content, more) {
    await scene.say(content, { user, ...more });
    const { text, session } = scene.runtime.prompts.at(-1);
    return { text, session: session.id };
  }
  return { ...scene, turn };
}

test.each([
  ["agent", { match: staff.match, agent: "coder" }],
  ["instructions", staff],
  ["sandbox", { match: staff.match, sandbox: { hosts: ["example.com"] } }],
])(
  "routes that differ in their %s each keep a session, and hear once of what they missed",
  async (_, route) => {
    const { turn, replies } = thread(route);
    const turns = [];
    for (const [user, word] of Object.entries({
      cus1: "apple",
      eng1: "berry",
      eng2: "cherry",
      cus2: "date",
      eng3: "elder",
      eng4: "fig",
    }))
      turns.push(await turn(user, word));
    expect(turns.map(({ session }) => session)).toEqual(["s1", "s2", "s2", "s1", "s2", "s2"]);
    expect(turns.map(({ text }) => text.match(/(?<="answer":"re: )\w+/g)?.join())).toEqual([
      undefined,
      "apple",
      undefined,
      "berry,cherry",
      "date",
      undefined,
    ]);
    expect(turns[3].text).not.toMatch(/refund|lost/);
    expect((await replies()).filter((text) => !text.startsWith("re: "))).toEqual([]);
  },
);

test("routes that differ only in their tools share a session", async () => {
  const { turn, runtime } = thread({ match: staff.match, tools: ["shop__*"] });
  expect([(await turn("eng", "one")).session, (await turn("cus", "two")).session]).toEqual(["s1", "s1"]);
  expect(runtime.requests.map(({ tools }) => tools)).toEqual([["shop__*"], undefined]);
});

test("/new ends every route's session, and nothing said before it is passed on", async () => {
  const { turn, say } = thread(staff);
  await turn("eng", "apple");
  await turn("cus", "berry");
  await say("/new", { user: "cus" });
  const turns = [await turn("cus", "cherry"), await turn("eng", "date")];
  expect(turns.map(({ session }) => session)).toEqual(["s3", "s4"]);
  expect(turns[1].text).toContain("cherry");
  expect(turns[1].text).not.toMatch(/apple|berry/);
});

test("an edit of a route's instructions keeps its session, as does a new route in a private chat", async () => {
  const { turn, router } = thread(staff);
  const alone = { session: "b", private: true };
  const before = [await turn("eng", "one"), await turn("cus", "two", alone)];
  router.configure({
    routes: [
      { ...staff, instructions: "Be brief." },
      { match: { user: "cus" }, instructions: "Hi." },
    ],
  });
  const after = [await turn("eng", "three"), await turn("cus", "four", alone)];
  expect(after.map(({ session }) => session)).toEqual(before.map(({ session }) => session));
});
