import type {
  PermissionOption,
  RequestPermissionRequest,
  RequestPermissionResponse,
  ToolCallUpdate,
} from "@agentclientprotocol/sdk";
import * as z from "zod";
import { toAction } from "./action.ts";
import type { RequestContext } from "./context.ts";

const CANCELLED: RequestPermissionResponse = { outcome: { outcome: "cancelled" } };

const askUserSchema = z.object({ question: z.string(), options: z.array(z.string()).default([]) });
const qwenQuestionsSchema = z.array(
  z.object({ question: z.string(), options: z.array(z.object({ label: z.string() })).default([]) }),
);

/** Outside a turn there is nobody to ask, and nothing is allowed. */
export async function decidePermission(
  request: RequestPermissionRequest,
  context: RequestContext | undefined,
): Promise<RequestPermissionResponse> {
  if (!context) return CANCELLED;
  const response = await respond(request, context).catch((error) => {
    if (!context.signal.aborted) throw error;
    return CANCELLED;
  });
  return context.signal.aborted ? CANCELLED : response;
}

async function respond(
  request: RequestPermissionRequest,
  context: RequestContext,
): Promise<RequestPermissionResponse> {
  const announced = context.turn.known(request.toolCall.toolCallId);
  const call = context.turn.describe(request.toolCall);
  const { options } = request;
  // The first, because Qwen's second `allow_once` also switches its mode. Never an `allow_always`:
  // agents write that into the project or widen it to a whole server, out of the host's sight.
  const allow = options.find(({ kind }) => kind === "allow_once");
  const reject = options.find(({ kind }) => kind === "reject_once");

  if (request._meta?.["hoomanjs/ask_user"] === true) {
    const answer = await context.ask(askUserSchema.parse(call.rawInput));
    if (answer.kind === "option")
      return select(options.find(({ optionId }) => optionId === `answer_${answer.index}`));
    // The protocol has no place for free text, so it rides on `_meta`.
    return answer.kind === "text"
      ? { ...select(reject), _meta: { "hoomanjs/answer": answer.text } }
      : select(reject);
  }

  if (call._meta?.qwenInteractionKind === "user_question") {
    const answers: Record<number, string> = {};
    for (const [index, { question, options }] of qwenQuestionsSchema
      .parse(call._meta.qwenQuestions)
      .entries()) {
      const answer = await context.ask({ question, options: options.map(({ label }) => label) });
      if (!("text" in answer)) return select(reject);
      answers[index] = answer.text;
    }
    return { ...select(allow), answers } as RequestPermissionResponse;
  }

  const allowed = allow !== undefined && (await permit(call, announced, context));
  context.turn.denied = !allowed;
  return select(allowed ? allow : reject);
}

/**
 * opencode asks twice about a call outside its directory: about the folder, then about the call. The person is
 * asked once, about the call, and that answer settles both.
 */
async function permit(
  call: ToolCallUpdate,
  announced: ToolCallUpdate | undefined,
  context: RequestContext,
): Promise<boolean> {
  const { turn, preset } = context;
  const action = toAction(call, preset);
  if (!preset?.asksAboutFolders) return context.permit(action);
  if (turn.redeem(call.toolCallId, action.kind)) return true;
  const whole = announced?.status === "in_progress" && action.kind === "other" && toAction(announced, preset);
  if (!whole || whole.kind === "other") return context.permit(action);
  const allowed = await context.permit({ ...whole, paths: [...new Set([...whole.paths, ...action.paths])] });
  if (allowed) turn.approve(call.toolCallId, whole.kind);
  return allowed;
}

function select(option: PermissionOption | undefined): RequestPermissionResponse {
  return option ? { outcome: { outcome: "selected", optionId: option.optionId } } : CANCELLED;
}
