import {
  type Block,
  parseMarkdown,
  plainParagraph,
  splitBlocks,
  toDiscord,
} from "@hooman/channel-protocol/markdown";
import { type Button, shorten } from "@hooman/channel-protocol/server";

export const MAX_LENGTH = 2000;
const LONGEST_LABEL = 80;
const BUTTONS_IN_ROW = 5;
export const MOST_BUTTONS: number = 5 * BUTTONS_IN_ROW;
const COMPONENT = { row: 1, button: 2 };
const GREY = 2;
const SUPPRESS_EMBEDS = 1 << 2;
/** A status's own text is cut to this, so that it leaves room for a draft. */
const LONGEST_STATUS = 700;

/**
 * Goes with every post and every edit, since an edit reads its mentions anew. For an embed Discord would fetch
 * an address that a model chose, with whatever the model put in it.
 */
export const QUIET: { allowed_mentions: { parse: never[] }; flags: number } = {
  allowed_mentions: { parse: [] },
  flags: SUPPRESS_EMBEDS,
};

export function fits(blocks: readonly Block[]): boolean {
  return toDiscord(blocks).length <= MAX_LENGTH;
}

/** Discord refuses an empty message, such as an empty block of code would make. */
export function contentOf(blocks: readonly Block[]): string {
  return toDiscord(blocks).trim() || "…";
}

/** Plain text, cut to what fits even if every character has to be escaped. */
export function inert(text: string): string {
  return contentOf([plainParagraph(shorten(text, MAX_LENGTH / 2))]);
}

/** The latest part of the answer so far, and below it in small print how the turn stands. */
export function progressContent(status: string, draft = ""): string {
  const lines = shorten(status || "Writing…", LONGEST_STATUS).split("\n");
  const footer = lines.map((line) => `-# ${inert(line)}`).join("\n");
  const room = MAX_LENGTH - footer.length - 1;
  const latest = [...splitBlocks(parseMarkdown(draft), (blocks) => toDiscord(blocks).length <= room)].at(-1);
  return latest ? `${contentOf(latest)}\n${footer}` : footer;
}

export function buttonRows(buttons: readonly Button[]): object[] {
  const components = buttons.map(({ label, data }) => ({
    type: COMPONENT.button,
    style: GREY,
    label: shorten(label.trim() || "…", LONGEST_LABEL),
    custom_id: data,
  }));
  return Array.from({ length: Math.ceil(buttons.length / BUTTONS_IN_ROW) }, (_, row) => ({
    type: COMPONENT.row,
    components: components.slice(row * BUTTONS_IN_ROW, (row + 1) * BUTTONS_IN_ROW),
  }));
}
