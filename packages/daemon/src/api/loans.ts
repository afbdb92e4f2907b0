// `hooman sessions open`: a conversation's session is lent to the agent's own program, and its messages wait.
import { HoomanError } from "@hooman/core";
import { currentBinding } from "@hooman/router";
import * as z from "zod";
import { keyOf, named } from "./conversations.ts";
import { type Context, type StoreContext, storeOperation } from "./operation.ts";

/** A loan that is not renewed ends by itself, as when its terminal is killed. */
const LOAN_MS = 60_000;

/** By preset, the command with which a person continues a session at a terminal. The session's id follows. */
const OWN_PROGRAMS: Readonly<Record<string, readonly [command: string, ...args: string[]]>> = {
  claude: ["claude", "--resume"],
  codex: ["codex", "resume"],
  copilot: ["copilot", "--resume"],
  gemini: ["gemini", "--resume"],
  opencode: ["opencode", "--session"],
  qwen: ["qwen", "--resume"],
};

const loan = named.extend({ loan: z.string() });

function refuse(message: string): never {
  throw new HoomanError("invalid_input", message);
}

function movingIn(context: StoreContext | Context): Context["parts"]["moving"] {
  return "parts" in context ? context.parts.moving : undefined;
}

export const loans = {
  /** Begins or renews the loan with this id, and says how to run the program. Call it again within `renewInMs`. */
  "conversations.lend": storeOperation(loan, async (input, context) => {
    const { store, config } = context;
    const conversation = await keyOf(store, input.conversation);
    const { state } = await store.describe(conversation);
    const binding = currentBinding(state);
    if (!binding?.used) refuse("That conversation has no session yet.");
    const { agent, session, hostDirectory, outsiders } = binding;
    const preset = config().agents[agent]?.preset;
    const program = preset && OWN_PROGRAMS[preset];
    if (!program) refuse(`The agent "${agent}" has no program of its own that Hooman knows.`);
    // On the host, it would obey whatever settings and history the sandbox has written.
    if (hostDirectory === undefined && outsiders !== undefined)
      refuse("That session runs in a sandbox, and stays there. Use `hooman chat --join` instead.");
    if (hostDirectory === undefined)
      refuse("Send that conversation a message first, so that its folder is known.");
    if (!/^\w[\w-]*$/.test(session)) refuse("The id of that session cannot be given to a program.");
    if (config().store.url && binding.checkpoint && binding.checkpoint.disk !== movingIn(context)?.moves.disk)
      refuse(
        "That session's latest history is on the node that last ran it. Open it there, while its daemon runs.",
      );
    const isRenewal = state.loan?.id === input.loan;
    if (!isRenewal && (state.loan?.until ?? 0) > Date.now())
      refuse("That session is open at another terminal.");

    await store.update(conversation, { loan: { id: input.loan, until: Date.now() + LOAN_MS } });
    // Only now, since a turn could begin between a look and the loan.
    if (!isRenewal && (await store.describe(conversation)).open.some((group) => group.state === "running")) {
      await store.update(conversation, { loan: state.loan });
      refuse("That conversation is running a turn. Wait for its end, or send /stop.");
    }
    const [command, ...args] = program;
    return {
      conversation,
      agent,
      command,
      args: [...args, session],
      cwd: hostDirectory,
      renewInMs: LOAN_MS / 4,
    };
  }),

  /** Ends a loan. The next turn reads the session again, with what was done meanwhile. */
  "conversations.takeBack": storeOperation(loan, async (input, context) => {
    const { store } = context;
    const conversation = await keyOf(store, input.conversation);
    const { state } = await store.describe(conversation);
    if (state.loan?.id !== input.loan) return { conversation };
    const binding = currentBinding(state);
    // After the loan has run out, another node may have gone on with the session.
    if (binding && state.loan.until > Date.now()) await movingIn(context)?.saveLent(conversation, binding);
    await store.update(conversation, { loan: { id: `${input.loan} returned`, until: 0 } });
    return { conversation };
  }),
};
