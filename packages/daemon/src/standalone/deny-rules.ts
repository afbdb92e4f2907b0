import { TERMINAL_ID } from "@hooman/config";
import { isRecord, serverSlug, type ToolTarget, type Verdict } from "@hooman/core";
import { denyRulesOnly, type Permissions } from "@hooman/relay";
import type { EntryOptions } from "@hooman/tool-proxy";
import type { Preview, Tool } from "@hooman/toolbox";

/** The part of the permissions that binds a client which asks its own user about everything else. */
export type DenyRules = Pick<Permissions, "servers" | "memoryTools" | "actionTools" | "deny">;

export type Judge = ReturnType<typeof denyRulesOnly>;

/** Denies what any of the rules deny. Throws if one of them is mistaken. */
export function judgeBy(...rules: DenyRules[]): Judge {
  const judges = rules.map(denyRulesOnly);
  return (...asked) =>
    judges.map((judge) => judge(...asked)).find(({ allowed }) => !allowed) ?? { allowed: true };
}

/** A proxy entry that needs no turn and asks nobody. Denied tools are not even listed. */
export function accessBy(judge: Judge): Required<Pick<EntryOptions, "hides" | "policy">> {
  const judgeTool = ({ server, tool }: ToolTarget, outright = false): Verdict =>
    judge({ name: server ? `${serverSlug(server)}__${tool}` : tool, server, tool, arguments: {} }, outright);
  return {
    hides: (target) => !judgeTool(target, true).allowed,
    policy: {
      decide: (_caller, call) => asOwner(judge(call)),
      // Only a rule on all of a server's tools fits one called `*`.
      admit: (_caller, { server }) => asOwner(judgeTool({ server, tool: "*" })),
    },
  };
}

/** These clients are the owner's own programs, so they use the logins that were made at the terminal. */
function asOwner(verdict: Verdict): Verdict {
  return verdict.allowed ? { ...verdict, login: TERMINAL_ID } : verdict;
}

/** A rule such as `agent:execute(rm *)` is about an effect, so it also binds our tool with that effect. */
export function underRules(tool: Tool, judge: Judge): Tool {
  const { name } = tool.definition;
  async function preview(input: unknown): Promise<Preview> {
    const shown = await tool.preview(input);
    const { title, path } = shown;
    const command = tool.kind === "execute" ? (input as { command: string }).command : undefined;
    const verdict = name.startsWith("memory_")
      ? judge({ name, tool: name, arguments: isRecord(input) ? input : {} })
      : judge({ kind: tool.kind, title, input, command, paths: path ? [path] : [], diffs: [] });
    if (!verdict.allowed) throw new Error(verdict.reason);
    return shown;
  }
  return {
    ...tool,
    preview,
    call: (input, context) =>
      preview(input).then(
        () => tool.call(input, context),
        (error: Error) => ({ content: [{ type: "text", text: error.message }], isError: true }),
      ),
  };
}
