import { METHOD, stateGetSchema, stateListSchema, stateWriteSchema } from "@hooman/channel-protocol";
import { eachRecord, type Records, RPC_CODE, RpcError } from "@hooman/core";
import * as z from "zod";
import { reasonOf } from "./inbound/read-event.ts";

const HANDLERS = new Map<string, (records: Records, params: unknown) => Promise<object>>([
  [
    METHOD.stateGet,
    async (records, params) => ({ value: await records.get(stateGetSchema.parse(params).key) }),
  ],
  [
    METHOD.stateList,
    async (records, params) => {
      const { prefix, limit, after } = stateListSchema.parse(params);
      if (limit === undefined) return { records: await Array.fromAsync(eachRecord(records, prefix)) };
      const page = await records.list(prefix, { limit, after });
      const last = page.at(-1)?.[0];
      // Records that ignore the page give the same ones again.
      return last === after ? { records: [] } : { records: page, next: last };
    },
  ],
  [
    METHOD.stateWrite,
    async (records, params) => records.write(stateWriteSchema.parse(params).changes).then(() => ({})),
  ],
]);

/** Answers a request of the state extension. Returns `undefined` for any other method. */
export function serveState(
  records: () => Records,
  method: string,
  params: unknown,
): Promise<object> | undefined {
  return HANDLERS.get(method)?.(records(), params).catch((error: unknown) => {
    throw error instanceof z.ZodError ? new RpcError(RPC_CODE.invalidParams, reasonOf(error)) : error;
  });
}
