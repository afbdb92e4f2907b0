import type { ListSessionsResponse, NewSessionResponse } from "@agentclientprotocol/sdk";
import type { SessionRequest } from "@hooman/core";
import { AgentFailureError, AgentRpcError, isMethodNotFound, isSessionNotFound } from "../failure.ts";
import type { Equipment } from "../host.ts";
import type { AgentProcess } from "../process/agent-process.ts";
import { instructionDelivery, sessionParams } from "./params.ts";
import { AcpSession } from "./session.ts";

interface SessionRef {
  readonly sessionId: string;
  readonly cwd: string;
}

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
  const { instructions } = equipment;
  const delivery = instructions && instructionDelivery(process);
  const pinned = launch.preset?.pinsSystemPrompt && delivery === "field";
  const inPrompt = delivery === "prompt" || (pinned && request.resume !== undefined);
  const session = new AcpSession(process, request, equipment, inPrompt ? instructions : "");
  try {
    const params = sessionParams(process, request, equipment);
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
      session.settings.learn(
        await resume(process, { ...params, sessionId: request.resume }, equipment),
        true,
      );
    }
    return session;
  } catch (error) {
    if (error instanceof AgentFailureError && error.state !== "gone") session.abandon();
    else session.forget();
    throw error;
  }
}

/** A session that the sandbox does not have may have begun on the host. Its transcript is then copied in. */
async function resume(process: AgentProcess, params: SessionRef, { sandbox }: Equipment): Promise<object> {
  try {
    return await reopen(process, params);
  } catch (error) {
    const { launcher, launch } = process.options;
    if (!(error instanceof AgentFailureError && error.state === "gone" && sandbox && launch.inside))
      throw error;
    if (!(await launcher.carryHistory(launch, params, sandbox))) throw error;
    return reopen(process, params);
  }
}

/** The history that `session/load` replays is muted, because updates count only during a turn. */
async function reopen(process: AgentProcess, params: SessionRef): Promise<object> {
  const { sessionCapabilities, loadSession } = process.capabilities;
  const { launch, limits } = process.options;
  const methods = [sessionCapabilities?.resume && "session/resume", loadSession && "session/load"];
  for (const method of methods) {
    if (!method) continue;
    try {
      return await process.call(method, params, limits.open);
    } catch (error) {
      if (isMethodNotFound(error)) continue;
      const hidden = launch.preset?.hidesMissingSessions && error instanceof AgentRpcError;
      if (isSessionNotFound(error) || (hidden && !(await isListed(process, params)))) {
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

async function isListed(process: AgentProcess, { sessionId, cwd }: SessionRef): Promise<boolean> {
  let cursor: string | null | undefined;
  do {
    const page: ListSessionsResponse = await process.call(
      "session/list",
      { cwd, cursor },
      process.options.limits.open,
    );
    if (page.sessions.some((session) => session.sessionId === sessionId)) return true;
    cursor = page.nextCursor;
  } while (cursor);
  return false;
}
