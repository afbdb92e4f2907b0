import { expect, test } from "vitest";
import { hostRecords } from "./state.ts";

test("a host that knows no pages is still read whole, each record once", async () => {
  const all = Array.from({ length: 600 }, (_, index) => [`job/${1000 + index}`, index]);
  const records = hostRecords({ request: async () => ({ records: all }) });
  expect(await records.list("job/")).toEqual(all);
});
