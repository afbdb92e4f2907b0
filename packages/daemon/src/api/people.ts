import { METHOD, type PairParams, type PairResult, pairResultSchema } from "@hooman/channel-protocol";
import * as z from "zod";
import { type Context, operation } from "./operation.ts";

const ANSWER_MS = 10_000;

const onServer = z.object({ server: z.string() });

/** Each channel keeps its own list of who is admitted. */
export const people = {
  "people.list": operation(onServer, ({ server }, context) =>
    askChannel(context, server, { action: "list" }),
  ),

  "people.pair": operation(onServer.extend({ code: z.string() }), ({ server, code }, context) =>
    askChannel(context, server, { action: "approve", code }),
  ),

  "people.revoke": operation(onServer.extend({ user: z.string() }), async ({ server, user }, context) => {
    const { allowed } = await askChannel(context, server, { action: "revoke", user });
    if (allowed.includes(user) || allowed.includes("*")) return { stillAdmitted: true };
    // Their jobs would otherwise go on running as them, and asking them for approvals.
    const { returns } = context.parts.router;
    for (const [token, { origin }] of await returns.list())
      if (origin.server === server && origin.user === user) await returns.revoke(token);
    return { stillAdmitted: false };
  }),
};

async function askChannel(
  { parts }: Pick<Context, "parts">,
  server: string,
  params: PairParams,
): Promise<PairResult> {
  const signal = AbortSignal.timeout(ANSWER_MS);
  return pairResultSchema.parse(await parts.pool.request(server, METHOD.pair, params, { signal }));
}
