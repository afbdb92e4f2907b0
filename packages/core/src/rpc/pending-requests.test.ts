import { expect, test } from "vitest";
import { PendingRequests } from "./pending-requests.ts";

test("answers find their requests in any order, and the rest fail when the connection ends", async () => {
  const pending = new PendingRequests();
  const [first, second] = [pending.add(), pending.add()];
  pending.get(second.id)?.resolve("second");
  pending.rejectAll(new Error("closed"));
  await expect(first.response).rejects.toThrow("closed");
  expect([await second.response, pending.size]).toEqual(["second", 0]);
});

test("only a request that is still open hears of an abort", async () => {
  const pending = new PendingRequests();
  const stop = new AbortController();
  const aborted: string[] = [];
  pending.add(undefined, { signal: stop.signal, onAbort: () => aborted.push("answered") }).resolve({});
  pending.add(undefined, { signal: stop.signal, onAbort: () => aborted.push("open") });
  stop.abort();
  expect(aborted).toEqual(["open"]);
});
