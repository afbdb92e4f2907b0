// Commands that Hooman does not have: the agent's own, such as `/compact`, and mistakes.

import { currentBinding } from "../session/binding.ts";
import type { RouterSettings } from "../settings.ts";
import { asCode } from "../wording.ts";
import { type BuiltInCommand, toEveryone } from "./built-in.ts";
import type { Invocation } from "./command.ts";
import { listCommands } from "./table.ts";

/** The folders at the top of a Unix or macOS file system. */
const TOP_FOLDER =
  /^(bin|boot|data|dev|etc|home|lib|media|mnt|opt|proc|root|sbin|srv|sys|tmp|usr|var|users|volumes)$/i;
/** A command is followed by what to act on, and the subject of a sentence by a verb. */
const SENTENCE = /^(is|are|was|has|does|did|seems|looks|gives|returns|fails|keeps|should|won)(n?['’]t)?\b/i;
/** Agents put an argument into a template, and then run the commands and read the files that the result names. */
const EXPANDED = /!`|```!|[!@]\{|(?<!\w)@\S/;

/** Whether a message such as `/tmp is full` begins with a path. */
export function beginsWithPath(word: string, rest: string | undefined): boolean {
  return TOP_FOLDER.test(word) || SENTENCE.test(rest ?? "");
}

/** Passes `/name` on if the agent has it. Until the agent has had a session, only the turn can find that out. */
export function agentCommand(name: string): BuiltInCommand {
  return {
    name,
    help: "",
    takes: "text",
    isOffered: toEveryone,
    run(invocation, { settings }) {
      const { state, agent, project, role, argument = "" } = invocation;
      const bound = currentBinding(state);
      const known = bound?.agent === agent && bound.project === project ? bound.commands : undefined;
      if (role === "guest" || known?.includes(name) === false)
        return { text: noSuchCommand(settings, invocation, name, known) };
      if (EXPANDED.test(argument)) {
        const text = `${asCode(`/${name}`)} was not passed on, because the agent would run or read what follows a \`!\` or an \`@\` in it without asking. Send it without that sign.`;
        return { text };
      }
      return { passOn: `/${name} ${argument}`.trimEnd() };
    },
  };
}

export function noSuchCommand(
  settings: RouterSettings,
  invocation: Invocation,
  name: string,
  ofAgent: readonly string[] | undefined,
): string {
  const opening = `There is no command ${asCode(`/${name}`)} here. To send this as a message, begin with another word.`;
  return `${opening}\n\n${listCommands(settings, invocation, ofAgent)}`;
}
