import type { Context } from "../context.ts";
import { routeFor } from "../routes.ts";
import { followRename } from "../session/binding.ts";
import { agentFor, projectFor } from "../session/choices.ts";
import { personRole } from "../settings.ts";
import type { NewMessage } from "../store/message.ts";
import type { Invocation } from "./command.ts";

export async function invocationOf(
  { store, settings, runtime }: Context,
  message: NewMessage,
  argument?: string,
): Promise<Invocation> {
  const { origin, guest } = message.event;
  const sender = { route: routeFor(settings.routes, origin), role: personRole(settings, origin, guest) };
  const summary = await store.describe(message.conversation);
  const agent = agentFor(settings, sender, summary.state);
  return {
    ...summary,
    ...sender,
    state: followRename(summary.state, agent, runtime),
    message,
    agent,
    project: projectFor(settings, sender, summary.state),
    argument,
  };
}
