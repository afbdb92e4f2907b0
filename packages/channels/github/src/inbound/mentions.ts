import { type Block, parseMarkdown } from "@hooman/channel-protocol/markdown";
import { visibleText } from "../issue.ts";

/** Not the middle of an address or a path. A team's name, such as `@acme/hooman`, is taken whole. */
const MENTION = /(?<![\w/@-])@([\w-]+(?:\/[\w-]+)?)/g;

/** Whether `markdown` addresses `login`. A name in code, or in a quote of somebody's words, does not. */
export function mentions(markdown: string, login: string): boolean {
  const name = login.toLowerCase().replace("[bot]", "");
  if (!markdown.toLowerCase().includes(`@${name}`)) return false;
  const unquoted = visibleText(markdown).replace(/^ {0,3}>.*$/gm, "");
  return parseMarkdown(unquoted)
    .flatMap(proseOf)
    .some((text) => [...text.matchAll(MENTION)].some(([, found]) => found?.toLowerCase() === name));
}

function proseOf(block: Block): string[] {
  if (block.type === "list") return block.items.flat().flatMap(proseOf);
  const spans = block.type === "table" ? block.rows.flat(2) : "spans" in block ? block.spans : [];
  return spans.filter(({ code, link }) => !code && !link).map(({ text }) => text);
}
