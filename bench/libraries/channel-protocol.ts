import { parseMarkdown, splitMarkdown } from "@hooman/channel-protocol/markdown";
import { lexer } from "marked";
import type { Pair } from "./pair.ts";

export function markdown(): Pair {
  const section =
    "## Result\n\nThe **build** is [fixed](https://example.com).\n\n- one\n- `two`\n\n```\nmake\n```\n\n";
  const answer = (kilobytes: number): string => "".padEnd(kilobytes * 1000, section);
  return {
    feature:
      "`channel-protocol`: cutting N kB of Markdown into posts and parsing them, against marked's lexer",
    size: 30,
    ours: (size) => splitMarkdown(answer(size), 4000).map((part) => parseMarkdown(part)),
    baseline: (size) => lexer(answer(size)),
  };
}
