import { PassThrough } from "node:stream";
import type { Handlers, Method, Stream } from "@hooman/control";
import { HoomanError } from "@hooman/core";
import * as z from "zod";
import { chat } from "./chat.ts";
import { checkouts } from "./checkouts.ts";
import { conversations } from "./conversations.ts";
import { dashboard, dashboardStreams } from "./dashboard.ts";
import { grants } from "./grants.ts";
import { history } from "./history.ts";
import { jobs } from "./jobs.ts";
import { loans } from "./loans.ts";
import { messages } from "./messages.ts";
import { betweenNodes } from "./nodes.ts";
import { offboarding } from "./offboarding.ts";
import type { Context, Operation, StoreContext, Subscription } from "./operation.ts";
import { people } from "./people.ts";
import { requests } from "./requests.ts";
import { setup } from "./setup.ts";
import { terminal, terminalStreams } from "./terminal.ts";
import { time } from "./time.ts";
import { transcript } from "./transcript.ts";
import { usage } from "./usage.ts";

const STORE_OPERATIONS = { ...messages, ...conversations, ...loans, ...grants, ...usage, ...time };
const OPERATIONS = {
  ...STORE_OPERATIONS,
  ...transcript,
  ...requests,
  ...chat,
  ...setup,
  ...checkouts,
  ...people,
  ...offboarding,
  ...jobs,
  ...history,
  ...dashboard,
  ...terminal,
};
const FOR_NODES = {
  ...betweenNodes,
  ...requests,
  "chat.send": chat["chat.send"],
  "files.read": transcript["files.read"],
  "dashboard.stop": dashboard["dashboard.stop"],
};
const SUBSCRIPTIONS = { ...dashboardStreams, ...terminalStreams };

type Subscriptions = typeof SUBSCRIPTIONS;
type InputOf<Entry> = Entry extends { input: infer Input extends z.ZodType } ? z.input<Input> : never;
type OutputOf<Entry> = Entry extends { run(...args: never): infer Output } ? Awaited<Output> : never;
type ItemOf<Entry> = Entry extends Subscription<infer _Input, infer Item> ? Item : never;

export type Input<Name extends keyof typeof OPERATIONS> = InputOf<(typeof OPERATIONS)[Name]>;
export type Output<Name extends keyof typeof OPERATIONS> = OutputOf<(typeof OPERATIONS)[Name]>;

interface Calls<Table> {
  /** Rejects with the code `invalid_input` or `not_found` where the input is at fault. */
  call<Name extends keyof Table & string>(
    name: Name,
    input: InputOf<Table[Name]>,
    signal?: AbortSignal,
  ): Promise<OutputOf<Table[Name]>>;
}

/** The operations that need only the store. */
export type StoreApi = Calls<typeof STORE_OPERATIONS>;

/** All that a front end can ask of a daemon. It is the same in the daemon's process and over its socket. */
export interface Api extends Calls<typeof OPERATIONS> {
  /** Resolves once it is set up. The items end when `signal` aborts, the loop is left or the daemon stops. */
  stream<Name extends keyof Subscriptions>(
    name: Name,
    input: InputOf<Subscriptions[Name]>,
    signal?: AbortSignal,
  ): Promise<AsyncIterableIterator<ItemOf<Subscriptions[Name]>>>;
}

const NEVER = new AbortController().signal;

/** The API in the daemon's own process. */
export function apiOn(context: () => Context): Api {
  return {
    call: async (name, input, signal) => run(OPERATIONS, name, input, context(), signal),
    async stream(name, input, signal = NEVER) {
      const items = new PassThrough({ objectMode: true });
      const left = new AbortController();
      const over = AbortSignal.any([signal, left.signal, context().ended]);
      over.throwIfAborted();
      over.addEventListener("abort", () => items.end());
      items.on("close", () => left.abort());
      await open(name, input, context(), (item) => over.aborted || items.write(item), over);
      return items[Symbol.asyncIterator]();
    },
  };
}

export function storeApiOn(context: StoreContext): StoreApi {
  return { call: (name, input, signal) => run(STORE_OPERATIONS, name, input, context, signal) };
}

/** Runs an operation for another node of the cluster, on what this one has. */
export function answerAnotherNode(name: string, input: unknown, context: Context): Promise<unknown> {
  return run(FOR_NODES, name, input, { ...context, others: undefined });
}

/** The API as the handlers of a control socket. */
export function handlersOn(context: Context): Handlers {
  const methods = Object.keys(OPERATIONS).map((name): [string, Method] => [
    name,
    (input, signal) => run(OPERATIONS, name, input, context, signal),
  ]);
  const streams = Object.keys(SUBSCRIPTIONS).map((name): [string, Stream] => [
    name,
    (input, send, signal) => open(name, input, context, send, signal),
  ]);
  return { methods: Object.fromEntries(methods), streams: Object.fromEntries(streams) };
}

async function run<Uses, Output>(
  table: Record<string, Operation<z.ZodType, unknown, Uses>>,
  name: string,
  input: unknown,
  context: Uses,
  signal = NEVER,
): Promise<Output> {
  const operation = find(table, name);
  return (await operation.run(parse(name, operation.input, input), context, signal)) as Output;
}

async function open(
  name: string,
  input: unknown,
  context: Context,
  send: (item: unknown) => void,
  signal: AbortSignal,
): Promise<void> {
  const subscription = find<Subscription<z.ZodType, unknown>>(SUBSCRIPTIONS, name);
  await subscription.open(parse(name, subscription.input, input), context, send, signal);
}

function find<Entry>(table: Record<string, Entry>, name: string): Entry {
  const entry = Object.hasOwn(table, name) ? table[name] : undefined;
  if (entry) return entry;
  throw new HoomanError("not_found", `The API has no "${name}".`);
}

function parse(name: string, schema: z.ZodType, input: unknown): unknown {
  const { data, error } = schema.safeParse(input ?? {});
  if (error)
    throw new HoomanError("invalid_input", `"${name}" cannot take this input:\n${z.prettifyError(error)}`);
  return data;
}
