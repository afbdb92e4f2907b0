import { expect, it } from "vitest";
import { run, select, supervise } from "../../test/supervise.ts";

const offer = {
  configOptions: [
    select("mode", "mode", ["auto", "default"]),
    {
      ...select("model", "model", ["small"]),
      options: [{ group: "all", options: select("", "", ["small", "large"]).options }],
    },
    select("reasoning_effort", "thought_level", ["low", "high"]),
  ],
};
const set = ({ got }: ReturnType<typeof supervise>) =>
  got("session/set_config_option").map(({ params }) => `${params.configId}=${params.value}`);

it("sets the model, effort and mode of new and resumed sessions", async () => {
  const world = supervise({ offer, entry: { mode: "default", model: "large", effort: "high" } });
  const first = await world.open();
  expect(first.models).toEqual({ current: "large", available: ["small", "large"] });
  await first.close();
  await world.open({ resume: first.id, model: "small" });
  const rest = ["reasoning_effort=high", "mode=default"];
  expect(set(world)).toEqual(["model=large", ...rest, "model=small", ...rest]);
});

it("uses the older methods where there are no config options", async () => {
  const { open, journal } = supervise({
    entry: { mode: "plan", model: "Large" },
    offer: {
      modes: { currentModeId: "auto", availableModes: [{ id: "plan", name: "Plan" }] },
      models: { currentModelId: "s", availableModels: [{ modelId: "l", name: "Large" }] },
    },
  });
  await open();
  expect(journal().slice(2)).toMatchObject([
    { method: "session/set_model", params: { modelId: "l" } },
    { method: "session/set_mode", params: { modeId: "plan" } },
  ]);
});

it.each([
  [{ offer, entry: { model: "huge" } }, 'has no model "huge". It offers: small, large.'],
  [{ entry: { effort: "high" } }, "It offers no choice of effort."],
  [{ entry: { preset: "claude" } }, 'has no mode "default".'],
] as const)("refuses a value that is not on offer, and closes the session: %#", async (setUp, reason) => {
  const { attempt, got, tokens } = supervise(setUp);
  expect(await attempt()).toEqual({ state: "unavailable", reason: expect.stringContaining(reason) });
  expect([got("session/close").length, tokens.size]).toEqual([1, 0]);
});

it("gives no session to an agent that refuses the mode that asks", async () => {
  const faults = { "session/set_config_option": { code: -32603, message: "Locked" } };
  expect(await supervise({ offer, faults, entry: { preset: "claude" } }).attempt()).toMatchObject({
    state: "failed",
  });
});

it("sets the mode again before the next turn if the agent has left it", async () => {
  const world = supervise({ offer, entry: { preset: "claude" } });
  const session = await world.open();
  await run(session, [{ update: { sessionUpdate: "current_mode_update", currentModeId: "auto" } }]);
  await run(session, []);
  await run(session, []);
  expect(set(world)).toEqual(["mode=default", "mode=default"]);
});

it("keeps to the entry's model if the one that a conversation chose is not on offer", async () => {
  const { open, supervisor } = supervise({ offer, entry: { model: "large" } });
  expect((await open({ model: "withdrawn" })).models?.current).toBe("large");
  expect(supervisor.status()).toMatchObject([{ state: "ready" }]);
});

it("takes a session back to its former model", async () => {
  const world = supervise({ offer });
  const first = await world.open({ model: "large" });
  await first.close();
  await world.open({ resume: first.id, formerModel: "small" });
  expect(set(world)).toEqual(["model=large", "model=small"]);
});

it.each([
  { models: ["small"] },
  { models: { availableModels: [null] } },
  { configOptions: {} },
  { configOptions: [null, { id: "model", type: "select" }] },
])("reads the malformed offer %j as none", async (offer) => {
  expect((await supervise({ offer }).open()).models).toBeUndefined();
});

it("sets up a resumed session whose agent does not repeat its offer", async () => {
  const world = supervise({ entry: { mode: "plan" } });
  world.touch("earlier");
  const session = await world.open({ resume: "earlier", model: "large" });
  expect(session.models).toEqual({ current: "large", available: [] });
  expect([...world.got("session/set_model"), ...world.got("session/set_mode")]).toMatchObject([
    { params: { modelId: "large" } },
    { params: { modeId: "plan" } },
  ]);
});
