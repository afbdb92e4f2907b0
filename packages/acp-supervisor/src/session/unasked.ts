import type { SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { AgentAction } from "@hooman/core";
import { PROXY_NAME } from "../host.ts";
import type { Preset } from "../presets/preset.ts";
import { toAction } from "../requests/action.ts";

const CHANGES_THINGS = ["execute", "edit", "delete", "move"];
/** How agents without a preset name the proxy's tools. Some guess a kind such as `edit` from that name. */
const PROXY_TOOL = new RegExp(`^(mcp[_.:/-]+)?${PROXY_NAME}[_.:/-]+[\\w-]+$`, "i");
/** A command that failed may have been refused or malformed. One with an exit code has run. */
const EXIT_CODE = /exit(ed with)?[ _-]?(code|status)\W{0,3}\d/i;

/**
 * Finds the commands and edits of one turn that ran without a request for permission. It judges a call when
 * that ends, because agents announce a call, even as in progress, before they ask about it.
 */
export class UnaskedActions {
  readonly #preset: Preset | undefined;
  readonly #calls = new Map<string, ToolCallUpdate>();
  /** By the id under which the agent asked. */
  readonly #asked = new Map<string, AgentAction>();
  readonly #ended = new Set<string>();

  constructor(preset: Preset | undefined) {
    this.#preset = preset;
  }

  asked(call: ToolCallUpdate): void {
    this.#asked.set(call.toolCallId, toAction(call, this.#preset));
  }

  /** Returns the action if this update shows that it ran unasked. */
  update(update: SessionUpdate): AgentAction | undefined {
    if (update.sessionUpdate !== "tool_call" && update.sessionUpdate !== "tool_call_update") return undefined;
    const { toolCallId: id, status } = update;
    // Models choose these ids, and some reuse them.
    if (update.sessionUpdate === "tool_call") this.#ended.delete(id);
    if (this.#ended.has(id)) return undefined;
    const known = this.#calls.get(id);
    const given = Object.fromEntries(Object.entries(update).filter(([, value]) => value != null));
    const call: ToolCallUpdate = {
      ...known,
      ...given,
      toolCallId: id,
      _meta: { ...known?._meta, ...update._meta },
    };
    if (status !== "completed" && status !== "failed") {
      this.#calls.set(id, call);
      return undefined;
    }
    this.#calls.delete(id);
    this.#ended.add(id);
    if (this.#asked.delete(id)) return undefined;
    // What was announced describes the call, and what comes at its end is output.
    const action = toAction({ ...call, content: known?.content ?? call.content }, this.#preset);
    if (!CHANGES_THINGS.includes(action.kind) || action.proxied) return undefined;
    if (!action.command && PROXY_TOOL.test(call.name ?? action.title)) return undefined;
    if (this.#askedUnderAnotherId(action)) return undefined;
    const ran =
      status === "completed" || (action.kind === "execute" && EXIT_CODE.test(JSON.stringify(update)));
    return ran ? action : undefined;
  }

  /** A request under an id that belongs to no announced call covers one call that it could have been about. */
  #askedUnderAnotherId({ kind, command }: AgentAction): boolean {
    for (const [id, asked] of this.#asked) {
      const sameKind = asked.kind === "other" || (asked.kind === "execute") === (kind === "execute");
      const sameCommand =
        !command || !asked.command || command.includes(asked.command) || asked.command.includes(command);
      if (!this.#calls.has(id) && !asked.proxied && sameKind && sameCommand) return this.#asked.delete(id);
    }
    return false;
  }
}
