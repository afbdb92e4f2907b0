import {
  type Fits,
  parseMarkdown,
  renderText,
  splitBlocks,
  splitMarkdown,
  toDiscord,
  toMrkdwn,
  toWhatsApp,
} from "@hooman/channel-protocol/markdown";
import { test } from "vitest";
import { fitsComment } from "../packages/channels/jira/src/adf/from-markdown.ts";
import { fits as fitsSlack } from "../packages/channels/slack/src/outbound/rich-text.ts";
import { fits as fitsTelegram } from "../packages/channels/telegram/src/outbound/format.ts";
import { Table } from "./measure.ts";

const ANSWER =
  "## Result\n\nThe **build** is [fixed](https://example.com).\n\n- one\n- `two`\n\n```\nmake\n```\n\n";

/** How each input starts, and what then repeats. */
const INPUTS: Record<string, [start: string, repeated: string]> = {
  "one word": ["", "a"],
  "one line of spaces": ["a", " "],
  "emphasis that never closes": ["", "*a **b _c ~~d "],
  "a style on every word": ["", "**a** *b* `c` "],
  "brackets that never close": ["", "[a](http://b("],
  "addresses without spaces": ["", "http://a.b/."],
  "backticks of many lengths": ["a", "` `` ``` ```` x"],
  "fences that never close": ["", "~~~a\n- ```\n"],
  "quotes and lists in one another": ["", "> 1. "],
  "a list of short items": ["", "- a\n  1. b\n"],
  "code in a quote": ["> ```\n", "> a*b*c + __x__\n"],
  "a long table": ["| a | b |\n|-|-|\n", "| 天气 | 12 |\n"],
  "one wide row": ["| a |\n|-|\n", "|b"],
  "mentions and emoji": ["", "@name 👩‍👩‍👧"],
};

const by = (fits: Fits) => (markdown: string) => [...splitBlocks(parseMarkdown(markdown), fits)];
const CONVERTERS: Record<string, (markdown: string) => unknown> = {
  Telegram: by(fitsTelegram),
  Slack: by(fitsSlack),
  Jira: by(fitsComment),
  Discord: by((blocks) => toDiscord(blocks).length <= 2000),
  WhatsApp: by((blocks) => toWhatsApp(blocks).length <= 4096),
  mrkdwn: by((blocks) => toMrkdwn(blocks).length <= 3900),
  "plain text": by((blocks) => renderText(blocks).length <= 4096),
  Markdown: (markdown) => splitMarkdown(markdown, 4000),
};

test("markdown", async () => {
  const table = new Table(
    "One answer of N kB, against N / 10 answers of 10 kB. Linear is 1",
    "whole",
    "pieces",
  );
  const row = (
    feature: string,
    [start, repeated]: [string, string],
    converters: ((text: string) => unknown)[],
  ) =>
    table.time({ feature, size: 100, rounds: 1 }, (contender, size) => {
      const count = contender === "whole" ? 1 : size / 10;
      const text = start.padEnd((size * 1000) / count, repeated);
      for (let index = 0; index < count; index++) for (const convert of converters) convert(text);
    });
  for (const [name, convert] of Object.entries(CONVERTERS))
    await row(`An answer for ${name}`, ["", ANSWER], [convert]);
  for (const [name, input] of Object.entries(INPUTS))
    await row(`All seven formats: ${name}`, input, Object.values(CONVERTERS));
});
