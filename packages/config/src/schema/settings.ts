import { whyNotTimeZone } from "@hooman/core";
import * as z from "zod";
import {
  budgetMatchSchema,
  groupsSchema,
  type Matching,
  matchSchema,
  peopleSchema,
  routePermissionsSchema,
} from "./people.ts";
import { sandboxSchema } from "./sandbox.ts";
import { transcriptionSchema } from "./transcription.ts";
import {
  amount,
  delay,
  duration,
  name,
  port,
  positiveDelay,
  text,
  variables,
  wholeNumber,
} from "./values.ts";

export const PRESETS = [
  "builtin",
  "claude",
  "codex",
  "copilot",
  "gemini",
  "opencode",
  "qwen",
  "echo",
] as const;

const agentSchema = z.strictObject({
  preset: z.enum(PRESETS).optional().describe("A known agent, whose command and safe mode are filled in."),
  command: name.optional().describe("A program that speaks ACP on stdio."),
  args: z.array(text).optional(),
  env: variables.optional(),
  cwd: name.optional().describe("Where it works. Without it, each conversation gets a private directory."),
  mode: name.optional().describe("The agent's permission mode. A preset picks the one that asks."),
  modes: z
    .array(name)
    .optional()
    .describe("The modes that stop asking, and that an operator may choose with /mode."),
  model: name.optional(),
  effort: name.optional(),
  leanTools: z
    .boolean()
    .optional()
    .describe(
      "Keep seldom needed tools behind a search, and large results in files. On for an agent with a preset.",
    ),
  sandbox: sandboxSchema,
});

const options = z.record(z.string(), z.unknown()).default({});

const providerSchema = z.strictObject({
  name,
  provider: name.describe("The kind of service, such as anthropic, openai or ollama."),
  options,
});

const llmSchema = z.strictObject({
  name,
  provider: name.describe("The name of an entry of providers."),
  options,
  default: z.boolean().optional(),
});

const routeSchema = z.strictObject({
  name: name.optional().describe("What logs and budgets call this route."),
  match: matchSchema
    .default({})
    .describe("All that is given must fit, and one value of a list. * stands for any run of characters."),
  agent: name.optional(),
  project: name.optional().describe("Each conversation works in its own checkout of this project."),
  projects: z
    .array(name)
    .optional()
    .describe("What /project offers. By default, operators get all and others none."),
  tools: z.array(name).optional().describe("Hides and blocks every other tool. It approves nothing."),
  instructions: z.string().optional(),
  busy: z
    .enum(["steer", "queue", "collect", "interrupt"])
    .default("steer")
    .describe("What a message does during a turn. Where the agent cannot steer, it queues."),
  sandbox: sandboxSchema,
  approvers: z.enum(["requester", "operators"]).optional(),
  permissions: routePermissionsSchema
    .optional()
    .describe("On top of the global ones. A deny from either wins."),
  replyTo: z
    .strictObject({ server: name, session: text })
    .optional()
    .describe("The chat that gets the answers and the notices, such as those of a webhook."),
  escalateTo: z
    .strictObject({ server: name, session: text })
    .optional()
    .describe("The chat whose operators are asked when nobody in the originating one can approve."),
});

const permissionsSchema = z.strictObject({
  allow: z
    .array(name)
    .default([])
    .describe("Runs without asking: server__tool, or agent:execute(git status)."),
  deny: z.array(name).default([]).describe("Never runs, whatever else allows it."),
  operators: z
    .array(name)
    .default([])
    .describe(
      "Who works on the host and may approve the agent's own actions, each as server:user, a name from people, or @group.",
    ),
  timeout: positiveDelay.prefault("10m").describe("How long a request waits for a person."),
});

const budgetSchema = z
  .strictObject({
    per: z.enum(["user", "conversation", "route", "all"]),
    match: budgetMatchSchema.optional().describe("Only these turns are limited, and only they count."),
    window: z.enum(["hour", "day", "week", "month"]),
    usd: amount.optional(),
    turns: wholeNumber(1).optional(),
  })
  .refine(
    ({ usd, turns }) => usd !== undefined || turns !== undefined,
    'limits nothing. Add "usd" or "turns".',
  );

const daemonSchema = z
  .strictObject({
    sessions: z
      .strictObject({
        max: wholeNumber(1).default(10).describe("How many agent sessions may be open at once."),
        timeout: delay.prefault("5m").describe("When an idle session closes. 0 is never."),
      })
      .prefault({}),
    mcproxy: z.strictObject({ port: port.default(0).describe("0 picks a free port.") }).prefault({}),
    metrics: z
      .strictObject({
        port,
        host: name.optional().describe("The address to listen on, by default 127.0.0.1."),
      })
      .optional()
      .describe("Serves /healthz and /metrics."),
    turnTimeout: positiveDelay.prefault("30m"),
    shutdownGrace: delay.prefault("10s").describe("How long running turns get after a signal to stop."),
    retention: duration.prefault("30d").describe("How long finished turns are kept."),
    auditRetention: duration
      .optional()
      .describe("How long decisions are kept. By default, as long as turns."),
  })
  .refine(({ mcproxy, metrics }) => !metrics?.port || metrics.port !== mcproxy.port, {
    path: ["metrics", "port"],
    error: "is the port of the tool proxy too. Choose another.",
  });

/** All of config.json but its servers. */
export const settingsSchema = z.object({
  agent: z
    .union([name, agentSchema], 'must be a name such as "claude", or an object with "command".')
    .optional()
    .describe(`The default agent: ${PRESETS.join(", ")}, a key of agents, or an entry of its own.`),
  agents: z.record(z.string(), agentSchema).default({}),
  providers: z.array(providerSchema).default([]).describe("Model services for the built-in agent."),
  llms: z.array(llmSchema).default([]).describe("Models for the built-in agent."),
  transcription: transcriptionSchema,
  timezone: name
    .refine((zone) => !whyNotTimeZone(zone), { error: ({ input }) => whyNotTimeZone(String(input)) })
    .optional()
    .describe("An IANA name such as Europe/Berlin. The default is the machine's."),
  people: peopleSchema,
  groups: groupsSchema,
  projects: z
    .record(z.string(), name)
    .default({})
    .describe("Git repositories by name, of which a conversation can get its own checkout."),
  routes: z.array(routeSchema).default([]).describe("The first that matches an event wins."),
  permissions: permissionsSchema.prefault({}),
  sandbox: sandboxSchema,
  budgets: z.array(budgetSchema).default([]),
  toolNames: z
    .string()
    .includes("{tool}", 'must hold {tool}, as in "{server}__{tool}".')
    .regex(/^([^{}]|\{(server|key|index|tool)\})*$/, "may use only {server}, {key}, {index} and {tool}.")
    .default("{server}__{tool}"),
  store: z
    .strictObject({
      url: name.optional().describe("Without it, SQLite in the home."),
      node: name.optional().describe("This daemon's name among those that share the store."),
      maxFolderMB: z
        .int()
        .min(1)
        .max(2048)
        .optional()
        .describe(
          "How much of each of a conversation's folders follows it to another daemon. By default 256.",
        ),
    })
    .refine(({ url, node }) => url !== undefined || node === undefined, {
      path: ["node"],
      error: 'has no effect without "url". Add that, or remove this.',
    })
    .default({}),
  daemon: daemonSchema.prefault({}),
});

export type Settings = Omit<z.output<typeof settingsSchema>, "routes" | "budgets"> & {
  routes: RouteConfig[];
  budgets: BudgetConfig[];
};
export type AgentConfig = z.output<typeof agentSchema>;
export type ProviderConfig = z.output<typeof providerSchema>;
export type LlmConfig = z.output<typeof llmSchema>;
export type RouteConfig = z.output<typeof routeSchema> & Matching;
export type BudgetConfig = z.output<typeof budgetSchema> & Pick<Matching, "members">;
