import * as fc from "fast-check";
import { expect } from "vitest";

/** Markdown, and those of its characters that are not markup. Each `§` becomes a word that occurs only once. */
interface Sample {
  readonly markdown: string;
  readonly text: string;
}

/** Text that looks like markup and is not. */
export const LITERALS = [
  ...[
    "2~4 days and 15~25 euros",
    "PATH=~/bin:~/lib",
    "~5 or ~6",
    "5*6*7",
    "2 * 3 * 4",
    "2 *3* 4",
    "x**2 + y**2",
  ],
  ...[
    "shop/__init__.py",
    "__init__",
    "snake_case_name",
    "_config_.py",
    "f(*args, **kwargs)",
    "COUNT(*), MAX(*)",
  ],
  ...["lib/**/*.ts and app/**/*.js", "**/node_modules/**", "rm *.a *.b", "*.*", "/* note */", "*/5 * * * *"],
  ...[
    "D:\\work\\.cache",
    "\\\\server\\share\\_tmp",
    "^\\d+\\.\\d+$",
    "\\(x\\)",
    "expr 5 \\* 3",
    "it`s and that`s",
  ],
  ...[
    "Vec<String>",
    "<!channel>",
    "<@U1>",
    "@everyone",
    "R&amp;D",
    "a[0](x)",
    "[^1]",
    "#12",
    "明天下雨",
    "👩‍👩‍👧",
  ],
  "https://example.com/_a_/b*c*?d=~e~f",
];

const same = (text: string): Sample => ({ markdown: text, text });
const join = (samples: readonly Sample[], gap: string): Sample => ({
  markdown: samples.map(({ markdown }) => markdown).join(gap),
  text: samples.map(({ text }) => text).join(" "),
});
const some = <T>(item: fc.Arbitrary<T>, maxLength: number) =>
  fc.array(item, { minLength: 1, maxLength, size: "max" });
const indent = ({ markdown, text }: Sample, first: string, rest: string, shown = ""): Sample => ({
  markdown: first + markdown.replaceAll("\n", `\n${rest}`),
  text: `${shown} ${text}`,
});

const literal = fc.constantFrom(...LITERALS).map(same);
const styled = fc.constantFrom(
  ...["**§ §**", "*§*", "_§ §_", "~~§~~", "***§***", "**§ *§***"].map((markdown) => ({
    markdown,
    text: markdown.replace(/[*_~]/g, ""),
  })),
  { markdown: "`a*b*c __§__`", text: "a*b*c __§__" },
  { markdown: "[§ §](https://example.com/a_b)", text: "§ §" },
);
const words = (most: number) =>
  some(fc.oneof(literal, styled), most).map((parts) =>
    join(
      parts.flatMap((part) => [same("§"), part]),
      " ",
    ),
  );

const paragraph = fc.oneof(
  some(words(6), 3).map((lines) => join(lines, "\n")),
  words(250),
);
const heading = words(2).map((title) => indent(title, "## ", ""));
const code = some(
  fc.constantFrom("a*b*c + __§__", "  - § \\*", "", "# § | `x`", "> **§**", "§".padEnd(300, "=")),
  120,
)
  .map((lines) => ["§", ...lines].join("\n"))
  .map((text) => ({ markdown: `\`\`\`py\n${text}\n\`\`\``, text }));
const table = some(some(words(1), 4), 80).map((rows) => {
  const [header, ...body] = [[same("§"), same("§")], ...rows].map((row) =>
    indent(join(row, " | "), "| ", ""),
  );
  return join([header as Sample, { markdown: "|---|:-:|", text: "" }, ...body], "\n");
});
const item = fc.oneof(
  { weight: 20, arbitrary: words(3) },
  fc.tuple(words(2), code).map((blocks) => join(blocks, "\n")),
);
const list = fc
  .tuple(some(item, 30), fc.constantFrom("bullets", "in turn", "skipping", "signs"))
  .map(([items, kind]) => {
    const written = items.map((each, index) => {
      if (kind === "bullets") return indent(each, "- ", "  ");
      const marker =
        kind === "signs"
          ? `${"+-"[index % 2]} ${index}`
          : `${kind === "in turn" ? index + 4 : index * 3 + 2}.`;
      return indent(each, `${marker} `, " ".repeat(kind === "signs" ? 2 : marker.length + 1), marker);
    });
    return join([...written, same("\n§")], "\n");
  });
const block = fc.oneof(paragraph, heading, code, table, list);
const quote = some(block, 2).map((blocks) => indent(join([same("§"), ...blocks], "\n\n"), "> ", "> "));

function numbered(text: string): string {
  let count = 0;
  return text.replaceAll("§", () => `w${count++}x`);
}

/** What is left once spacing, and the invisible characters that defuse a mark, are taken out. */
export function visible(text: string): string {
  return text.replace(/[\s\u2060\u200b]/g, "");
}

/**
 * Checks, on generated answers of prose, code, paths, lists and tables, that each character that is not markup
 * arrives in order. `deliver` returns the text that a person sees in each message.
 */
export async function expectEveryCharacter(
  deliver: (markdown: string) => string[],
  numRuns = 25,
): Promise<void> {
  let split = 0;
  const answer = some(fc.oneof({ weight: 4, arbitrary: block }, quote), 8).map((blocks) =>
    join(blocks, "\n\n"),
  );
  await fc.assert(
    fc.property(answer, ({ markdown, text }) => {
      const messages = deliver(numbered(markdown));
      if (messages.length > 1) split++;
      const [wanted, shown] = [visible(numbered(text)), visible(messages.join(""))];
      let found = 0;
      for (let at = 0; at < shown.length; at++) if (shown[at] === wanted[found]) found++;
      expect(
        wanted.slice(found, found + 60),
        `what is missing after ${wanted.slice(Math.max(found - 60, 0), found)}`,
      ).toBe("");
    }),
    { seed: 1, numRuns, endOnFailure: true, unbiased: true },
  );
  expect(split).toBeGreaterThan(numRuns / 5);
}

export const QUOTED_CODE = `> \`\`\`\n${"> a*b*c + __x__\n".repeat(1000)}> \`\`\``;
export const LONG_TABLE = `| name | count |\n|---|---|\n${Array.from({ length: 400 }, (_, row) => `| item ${row} | ${row} |`).join("\n")}`;
