// Slack keeps a leading slash for its own commands, and allows none of those in a thread. So ours start with `!` there.
import type { Block } from "@hooman/channel-protocol/markdown";

export const COMMAND =
  /^[!/](stop|new|sessions|resume|retry|project|diff|status|usage|model|mode|agent|jobs|login|logout|compact|help)(?=\s|$)/i;

/** A message as the host takes it. Any other command of the agent's is written `!/name`, since `!important` is ordinary text. */
export function readCommand(text: string): string {
  return text.replace(/^!(?=\/\w)/, "").replace(COMMAND, (_, word: string) => `/${word.toLowerCase()}`);
}

/** A notice of the host's, with the commands that it names as they are typed on Slack. */
export function respellCommands(blocks: readonly Block[]): Block[] {
  return blocks.map((block) => {
    if (block.type === "list") return { ...block, items: block.items.map(respellCommands) };
    if (block.type !== "paragraph") return block;
    const spans = block.spans.map((span) =>
      span.code ? { ...span, text: span.text.replace(COMMAND, "!$1") } : span,
    );
    return { ...block, spans };
  });
}
