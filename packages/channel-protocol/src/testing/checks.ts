import { randomUUID } from "node:crypto";
import { isAbsolute } from "node:path";
import { nearestName, RPC_CODE, RpcError } from "@hooman/core";
import { parsePath, valueAt } from "../value-at.ts";
import { CAPABILITY, METHOD } from "../vocabulary.ts";
import { type EventParams, pathCapabilitySchema } from "../wire-to-host.ts";
import type { FakeHost } from "./fake-host.ts";
import { faultsOf } from "./peer.ts";

export interface CheckContext {
  readonly host: FakeHost;
  readonly waitMs: number;
  readonly session: string | undefined;
}

/** The faults found, of which there may be none, or why the check does not apply. */
export type Verdict = readonly string[] | { readonly skip: string };

const PATHS = [CAPABILITY.user, CAPABILITY.session, CAPABILITY.thread];

function declared({ introduction }: FakeHost, capability: string): unknown {
  return introduction.capabilities.experimental[capability];
}

function lacks(capability: string): Verdict {
  return { skip: `It does not declare ${capability}.` };
}

function field(capability: string): string {
  return `capabilities.experimental["${capability}"]`;
}

/** The error with which the server refuses a request, if it does. Silence is thrown. */
async function refusalOf(request: Promise<unknown>): Promise<RpcError | undefined> {
  try {
    await request;
    return undefined;
  } catch (error) {
    if (error instanceof RpcError) return error;
    throw error;
  }
}

function capabilityFaults(host: FakeHost): string[] {
  const known: string[] = Object.values(CAPABILITY);
  const keys = Object.keys(host.introduction.capabilities.experimental);
  const faults = keys
    .filter((key) => !known.includes(key) && (key.startsWith("hooman/") || nearestName(key, known)))
    .map(
      (key) =>
        `${field(key)}: no host knows it. Did you mean ${nearestName(key, known) ?? "another prefix"}?`,
    );
  if (!declared(host, CAPABILITY.channel) && !declared(host, CAPABILITY.claudeChannel)) {
    faults.push(`${field(CAPABILITY.channel)}: missing, so no host listens to it.`);
  }
  for (const key of PATHS.filter((path) => declared(host, path))) {
    const { error } = pathCapabilitySchema.safeParse(declared(host, key));
    if (error) faults.push(...faultsOf(error, "value").map((fault) => fault.replace("value", field(key))));
  }
  return faults;
}

function eventFaults(host: FakeHost, event: EventParams): string[] {
  const faults = (event.attachments ?? []).flatMap((path, index) =>
    isAbsolute(path) ? [] : `params.attachments[${index}]: expected an absolute path`,
  );
  if (declared(host, CAPABILITY.ack) && event.id === undefined) {
    faults.push(`params.id: missing, though the server declares ${CAPABILITY.ack}`);
  }
  for (const key of PATHS) {
    const path =
      pathCapabilitySchema.safeParse(declared(host, key)).data?.path ?? key.replace("hooman/", "meta.");
    const value = valueAt(event, parsePath(path) ?? []) ?? undefined;
    if (!["string", "number", "undefined"].includes(typeof value))
      faults.push(`params.${path}: expected text or a number`);
    else if (value === undefined && key === CAPABILITY.session && declared(host, key)) {
      faults.push(`params.${path}: missing, though ${CAPABILITY.session} points to it`);
    }
  }
  return faults;
}

/** In the order in which they run. */
export const CHECKS: Record<string, (context: CheckContext) => Promise<Verdict>> = {
  "It declares a channel": async ({ host }) => capabilityFaults(host),

  async "It lists its tools"({ host }) {
    if (!host.introduction.capabilities.tools) return lacks("tools");
    const names = (await host.listTools()).map(({ name }) => name);
    const poster = valueAt(declared(host, CAPABILITY.reply), ["tool", "name"]);
    if (poster === undefined || names.includes(String(poster))) return [];
    return [`${field(CAPABILITY.reply)}.tool.name: it lists no tool called ${poster}`];
  },

  async "It ignores what it does not know, and refuses an unknown request"({ host }) {
    host.notify("notifications/hooman/channel/from_the_future", { field: true });
    host.ack(randomUUID());
    host.resolve(randomUUID(), "expired");
    const refusal = await refusalOf(host.peer.request("hooman/channel/from_the_future", {}));
    return refusal?.code === RPC_CODE.methodNotFound
      ? []
      : [`error.code: expected ${RPC_CODE.methodNotFound}, got ${refusal?.code ?? "a result"}`];
  },

  async "It lists who is paired"({ host }) {
    if (!declared(host, CAPABILITY.pair)) return lacks(CAPABILITY.pair);
    await host.pair({ action: "list" });
    return [];
  },

  async "Its events have the fields that it declares"({ host, waitMs }) {
    // Silence is no fault.
    await host.peer.until("an event", () => host.events[0], waitMs).catch(() => {});
    if (host.events.length === 0)
      return { skip: `None came in ${waitMs / 1000} s. Wait longer, and cause one meanwhile.` };
    return [...new Set(host.events.flatMap((event) => eventFaults(host, event)))];
  },

  async "It sends an event again when told to"({ host }) {
    if (!declared(host, CAPABILITY.ack)) return lacks(CAPABILITY.ack);
    const id = host.events[0]?.id;
    if (id === undefined) return { skip: "No event with an id came." };
    const seen = host.events.length;
    host.notify(METHOD.reject, { id, reason: "This is a check.", retry: true });
    await host.peer.until(`params.id "${id}" again`, () =>
      host.events.slice(seen).find((event) => event.id === id),
    );
    return [];
  },

  async "It refuses a reply that has no text"({ host }) {
    if (!declared(host, CAPABILITY.reply)) return lacks(CAPABILITY.reply);
    const refusal = await refusalOf(host.peer.request(METHOD.reply, { reply_id: randomUUID() }));
    if (!refusal) return [`${METHOD.reply}: expected an error, got a result`];
    return refusal.code === RPC_CODE.methodNotFound
      ? [`${METHOD.reply}: declared, but answered with "method not found"`]
      : [];
  },

  async "It takes a reply, and the same again (the chat should show one)"({ host, session }) {
    if (!declared(host, CAPABILITY.reply)) return lacks(CAPABILITY.reply);
    if (session === undefined) return { skip: "No session was named to post to." };
    const reply = {
      reply_id: randomUUID(),
      text: "A **check** of this channel. It should appear once.",
      meta: { session },
    };
    await host.reply(reply);
    await host.reply(reply);
    return [];
  },

  async "It lets nobody answer for a person"({ host, session }) {
    if (!declared(host, CAPABILITY.permission)) return lacks(CAPABILITY.permission);
    if (session === undefined) return { skip: "No session was named to post to." };
    const request = { tool_name: "check", description: "A check of this channel.", input_preview: "{}" };
    const id = host.askPermission({ ...request, approvers: [randomUUID()], meta: { session } });
    const answer = await host.peer.until("an answer", () => host.answers[0], 1000).catch(() => undefined);
    host.resolve(id, "cancelled");
    return answer
      ? [`${METHOD.permission}: params.user: ${answer.user ?? "nobody"} is not among the approvers`]
      : [];
  },
};
