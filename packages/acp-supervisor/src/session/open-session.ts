import type { NewSessionResponse } from "@agentclientprotocol/sdk";
import type { SessionRequest } from "@hooman/core";
import { AgentFailureError, isMethodNotFound, isSessionNotFound } from "../failure.ts";
import type { Equipment } from "../host.ts";
import type { AgentProcess } from "../process/agent-process.ts";
import { proxyEntry } from "../proxy-entry.ts";
import { AcpSession } from "./session.ts";

/** Gives a session its mode, model and effort, and closes it if that fails. */
export async function applySettings(session: AcpSession, request: SessionRequest): Promise<AcpSession> {
  try {
    await session.settings.apply(request);
    return session;
  } catch (error) {
    await session.close();
    throw error;
  }
}

/** Creates or reopens a session in a ready process. From here on, the session releases the equipment. */
export async function openSession(
  process: AgentProcess,
  request: SessionRequest,
  equipment: Equipment,
): Promise<AcpSession> {
  const { launch, limits, instructionTracker } = process.options;
  const { instructions, directory, cwd = launch.entry.cwd ?? directory } = equipment;
  const delivery = instructions && instructionDelivery(process);
  const params = {
    cwd,
    // The conversation's attachments are there.
    additionalDirectories: cwd !== directory && launch.preset?.confinedMode ? [directory] : undefined,
    mcpServers: equipment.proxy ? [proxyEntry(process.capabilities, equipment.proxy)] : [],
    systemPrompt:
      delivery === "field" ? { mode: "append", content: [{ type: "text", text: instructions }] } : undefined,
    _meta: {
      ...launch.preset?.sessionMeta,
      "hooman/origin": request.origin,
      "hooman/conversation": request.conversation,
      systemPrompt: delivery === "meta" ? launch.preset?.systemPromptMeta?.(instructions) : undefined,
    },
  };
  const pinned = launch.preset?.pinsSystemPrompt && delivery === "field";
  const inPrompt = delivery === "prompt" || (pinned && request.resume !== undefined);
  const session = new AcpSession(process, request, equipment, inPrompt ? instructions : "");
  try {
    if (request.resume === undefined) {
      const response = await process.call<NewSessionResponse>("session/new", params, limits.open);
      if (typeof response.sessionId !== "string") throw new Error("The agent gave its new session no id.");
      // Two conversations under one id would get each other's answers.
      if (process.sessions.get(response.sessionId)?.alive)
        throw new Error("The agent gave two sessions the same id.");
      session.register(response.sessionId);
      if (pinned) instructionTracker.markSent(session.id, instructions);
      session.settings.learn(response, false);
    } else {
      // Registered before the request, because an agent that never answers may still have opened it.
      session.register(request.resume);
      session.settings.learn(await reopen(process, { ...params, sessionId: request.resume }), true);
    }
    return session;
  } catch (error) {
    if (error instanceof AgentFailureError && error.state !== "gone") session.abandon();
    else session.forget();
    throw error;
  }
}

/** The history that `session/load` replays is muted, because updates count only during a turn. */
async function reopen(process: AgentProcess, params: object): Promise<object> {
  const { sessionCapabilities, loadSession } = process.capabilities;
  const { launch, limits } = process.options;
  const methods = [sessionCapabilities?.resume && "session/resume", loadSession && "session/load"];
  for (const method of methods) {
    if (!method) continue;
    try {
      return await process.call(method, params, limits.open);
    } catch (error) {
      if (isMethodNotFound(error)) continue;
      if (isSessionNotFound(error)) {
        throw new AgentFailureError("gone", `The agent "${launch.name}" no longer has this conversation.`);
      }
      // From `open`, "gone" would say that the history is lost. Here only the process was restarted.
      if (error instanceof AgentFailureError && error.state === "gone")
        throw new AgentFailureError("failed", error.message);
      throw error;
    }
  }
  throw new AgentFailureError("gone", `The agent "${launch.name}" cannot continue an earlier conversation.`);
}

function instructionDelivery({ capabilities, options }: AgentProcess): "field" | "meta" | "prompt" {
  if (options.launch.preset?.systemPromptMeta) return "meta";
  return capabilities.sessionCapabilities?.systemPrompt ? "field" : "prompt";
}
