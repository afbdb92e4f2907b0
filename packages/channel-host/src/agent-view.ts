// A server that was written for another host expects the agent to reply through its tools, in its platform's
// markup. Here the host replies, and agents write Markdown.
import { isRecord, type ServerView } from "@hooman/core";
import { knownServer } from "./known-servers.ts";
import { formatText } from "./outbound/formats.ts";
import { postingTool, type ReplyTool } from "./outbound/reply-tool.ts";

/** The sections of tgfmcp, slackxmcp and wappmcp on how to deliver a reply and how to format it. */
const DELIVERY_SECTION = /^## (?:Incoming \w+ Messages|\w+ Message Formatting)\s/;
const UNSEEN_OUTPUT =
  /(?:transcript|terminal|assistant|normal|plain(?: text)?) output|final (?:response|answer|text)|not this session|sees? nothing|(?:reply|send) tool|send a new reply/i;
const OUR_RULE =
  "Your answer is delivered to the chat that wrote to you. Do not also send it with a tool. " +
  "Write Markdown, in tools that post text too: it is converted for the platform.";

/** A server's instructions without what they say about replying through `tool`, and with our rule instead. */
export function instructionsFor(view: ServerView, tool: ReplyTool | undefined): string | undefined {
  const { instructions } = view;
  if (!instructions) return instructions;
  // Before its handshake, a plugin of Claude Code shows only by its tool.
  const name =
    tool?.name ?? (view.capabilities ? undefined : view.tools.find((each) => each.name === "reply")?.name);
  if (name === undefined) return instructions;
  const contradicts = (sentence: string): boolean =>
    UNSEEN_OUTPUT.test(sentence) ||
    (sentence.includes(name) && /\b(?:must|always|only way)\b/i.test(sentence));
  const kept = instructions
    .split(/^(?=## )/m)
    .filter((section) => !(knownServer(view) && DELIVERY_SECTION.test(section)))
    .join("")
    .replace(/.+/g, (line) =>
      line
        .split(/(?<=[.!?] )/)
        .filter((each) => !contradicts(each))
        .join(""),
    );
  return kept === instructions ? instructions : `${OUR_RULE}\n\n${kept.trim()}`.trim();
}

/** The params of an agent's `tools/call`, with the text of a post in the platform's markup. */
export function formatCall(
  tool: ReplyTool | undefined,
  params: Record<string, unknown>,
): Record<string, unknown> {
  const posting = postingTool(tool, params.name);
  const given = params.arguments;
  if (!tool || !posting || !isRecord(given)) return params;
  const text = given[posting.text];
  // With `format`, the agent has asked Claude Code's Telegram plugin for another markup, and written that.
  if (typeof text !== "string" || (given.format ?? "text") !== "text") return params;
  return { ...params, arguments: { ...given, [posting.text]: formatText(text, tool.format).join("\n") } };
}
