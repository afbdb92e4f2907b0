import type { NewSessionRequest } from "@agentclientprotocol/sdk";
import type { SessionRequest } from "@hooman/core";
import type { Equipment } from "../host.ts";
import type { AgentEntry } from "../launch/entry.ts";
import { isOff, kindsOf } from "../launch/restrictions.ts";
import type { AgentProcess } from "../process/agent-process.ts";
import { proxyEntry } from "../proxy-entry.ts";

/** With everything off, a session has no use for a project, and must not get that project's settings. */
export function directoryOf(entry: AgentEntry, { directory, cwd, off }: Equipment): string {
  return off === "all" ? directory : (cwd ?? entry.cwd ?? directory);
}

export function instructionDelivery({ capabilities, options }: AgentProcess): "field" | "meta" | "prompt" {
  if (options.launch.preset?.systemPromptMeta) return "meta";
  return capabilities.sessionCapabilities?.systemPrompt ? "field" : "prompt";
}

/** What the requests that create, resume and load a session have in common. */
export function sessionParams(
  process: AgentProcess,
  request: SessionRequest,
  equipment: Equipment,
): NewSessionRequest {
  const { capabilities, options } = process;
  const { entry, preset, inside } = options.launch;
  const { instructions: text, directory, proxy } = equipment;
  const cwd = directoryOf(entry, equipment);
  const sandbox = inside === undefined ? undefined : equipment.sandbox;
  const delivery = text && instructionDelivery(process);
  const url = proxy && (sandbox?.proxy(proxy.url) ?? proxy.url);
  // The conversation's attachments are there, unless a sandbox delivers them.
  const needsDirectory =
    cwd !== directory && !equipment.sandbox && capabilities.sessionCapabilities?.additionalDirectories;
  return {
    cwd: sandbox?.seenInside?.(cwd) ?? cwd,
    additionalDirectories: needsDirectory ? [directory] : undefined,
    mcpServers: url ? [proxyEntry(capabilities, { url, token: proxy.token })] : [],
    systemPrompt: delivery === "field" ? { mode: "append", content: [{ type: "text", text }] } : undefined,
    _meta: {
      ...options.launcher.setup(preset, { ...equipment, sandbox }).sessionMeta,
      ...(preset?.confinesItself && confinement(equipment, cwd)),
      "hooman/origin": request.origin,
      "hooman/conversation": request.conversation,
      systemPrompt: delivery === "meta" ? preset?.systemPromptMeta?.(text) : undefined,
    },
  };
}

function confinement(equipment: Equipment, cwd: string): object {
  const { sandbox, off } = equipment;
  return {
    "hooman/off": off && kindsOf(off),
    "hooman/results": equipment.results,
    "hooman/confinement": sandbox && {
      shell: !isOff(equipment, "execute") && sandbox.shell(cwd),
      read: sandbox.readable,
      write: sandbox.writable,
      readOnly: sandbox.readOnly,
      hidden: sandbox.hidden,
      hosts: sandbox.hosts,
    },
  };
}
