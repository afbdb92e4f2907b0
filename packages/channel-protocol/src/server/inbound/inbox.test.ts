import { expect, test, vi } from "vitest";
import { stage } from "../../../test/stage.ts";
import { PermanentError } from "../errors.ts";
import type { Inbox } from "./inbox.ts";

const never = () => new Promise(() => {});

/** Items that start with "burst" make one. */
async function withInbox(handle, options = {}) {
  let inbox: Pick<Inbox<string>, "add">;
  const burst = {
    waitMs: (item) => (item.startsWith("burst") ? 300 : 0),
    joins: (_last, next) => next.startsWith("burst"),
  };
  const { host } = await stage({
    ...options,
    prepare: (channel) => (inbox = channel.inbox({ handle, burst })),
  });
  const add = (...items) =>
    Promise.all(items.map((item) => inbox.add({ id: item, session: item.split("@")[1] ?? "", item })));
  return { host, add };
}

const batches = (handle) => handle.mock.calls.map(([items]) => items);

test("what was added is handled after a restart, in order, and a repeat is dropped", async () => {
  const first = await withInbox(never);
  await first.add("z", "a");
  await first.host.kill();
  const handle = vi.fn();
  const { add } = await withInbox(handle, { records: first.host.records });
  await add("a", "m");
  await expect.poll(() => batches(handle)).toEqual([["z"], ["a"], ["m"]]);
  await add("z", "last");
  await expect.poll(() => batches(handle).slice(3)).toEqual([["last"]]);
});

test("a burst is merged, and does not grow once it has been handed on", async () => {
  const stuck = vi.fn(never);
  const first = await withInbox(stuck);
  await first.add("burst 1", "burst 2");
  await expect.poll(() => batches(stuck)).toEqual([["burst 1", "burst 2"]]);
  await first.add("burst 3", "single");
  await first.host.kill();
  const handle = vi.fn();
  await withInbox(handle, { records: first.host.records });
  await expect.poll(() => batches(handle)).toEqual([["burst 1", "burst 2"], ["burst 3"], ["single"]]);
});

test("a failure is retried, a hopeless item is dropped, and a stuck session holds up no other", async () => {
  const handled = [];
  const { add } = await withInbox(async ([item], failures) => {
    if (item === "stuck@a") await never();
    if (item === "hopeless@b") throw new PermanentError("Too large");
    if (item === "flaky@b" && failures === 0) throw new Error("Bad gateway");
    handled.push(item);
  });
  await add("stuck@a", "behind@a", "hopeless@b", "flaky@b", "fine@b");
  await expect.poll(() => handled).toEqual(["flaky@b", "fine@b"]);
});
