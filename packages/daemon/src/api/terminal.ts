import { type LocalItem, localSchemas } from "@hooman/control";
import type { Receipt } from "@hooman/core";
import * as z from "zod";
import { accessBy, type Judge, judgeBy } from "../standalone/deny-rules.ts";
import { permissions } from "../wiring/settings.ts";
import { operation, subscription } from "./operation.ts";

const names = z.array(z.string()).readonly();
const denyRules = z.object({
  servers: names,
  deny: names.optional(),
  memoryTools: names.optional(),
  actionTools: z.record(z.string(), z.string()).optional(),
});

/** What the owner's own programs use: `hooman chat`, `hooman send` and `hooman mcp`. */
export const terminal = {
  "local.send": operation(
    localSchemas.send,
    (message, { parts }, signal) => parts.local.methods["local.send"]?.(message, signal) as Promise<Receipt>,
  ),

  "local.answer": operation(localSchemas.answer, async (answer, { parts }, signal) => {
    await parts.local.methods["local.answer"]?.(answer, signal);
  }),
};

export const terminalStreams = {
  "local.listen": subscription(
    localSchemas.listen,
    (filter, { parts }, send: (item: LocalItem) => void, signal) =>
      parts.local.streams["local.listen"]?.(filter, (item) => send(item as LocalItem), signal),
  ),

  /** Lends the daemon's servers, under the client's deny rules and its own, for as long as the client listens. */
  "proxy.open": subscription(
    denyRules,
    (clientRules, { parts, config }, send: (entry: { url: string; token: string }) => void, signal) => {
      let rules = { from: config(), judge: judgeBy(permissions(config()), clientRules) };
      const judge: Judge = (...asked) => {
        if (rules.from !== config())
          rules = { from: config(), judge: judgeBy(permissions(config()), clientRules) };
        return rules.judge(...asked);
      };
      const { hides, policy } = accessBy(judge);
      // The daemon's own tools need a conversation, and the client has none.
      const { url, token, close } = parts.proxy.open("hooman mcp", {
        policy,
        hides: (target) => target.server === undefined || hides(target),
      });
      signal.addEventListener("abort", close);
      send({ url, token });
    },
  ),
};
