// GitHub reads far more as markup than an agent means as that, and acts on some of it. So text is escaped here.
import {
  type Block,
  enclose,
  inlineCode,
  type Span,
  spellOutList,
  toMarkdown,
  WORD_JOINER,
} from "@hooman/channel-protocol/markdown";

const MENTION = /((?<![a-z\d])(?:@[a-z\d][\w-]*(?:\/[\w-]+)?)+)/gi;
const MARKUP = /[\\`*~[\]<$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w+;)|(?<!\S)#(?=#*$)/gu;
/** What would begin a block, or be a command to another bot, such as `/close`. */
const LINE_START = /\n[ \t]*(\d+(?=[.)](?:\s|$)))?([#>+=:/|-]|(?<=\d)[.)])?/g;
/** As in `std::x::y` and `10:100:5`, where GitHub would show an emoji. */
const FALSE_EMOJI = /(?<=[\w:]):(?=[\w+-]{1,40}:)/g;
/** Before an issue's number or address, these close it or mark it as a duplicate. */
const KEYWORD =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|duplicate(?= of))(?=(?: of)?[\s:]*(?:(?:[\w-]{1,40}\/[\w.-]{1,100})?#\d|gh-\d|https?:))/gi;
/** Shows as nothing, and keeps the marks on both sides of it from being read as something else. */
const SEPARATOR = "<!---->";
const STYLES = [
  ["italic", "*"],
  ["bold", "**"],
  ["strike", "~~"],
] as const;

/** Markdown that GitHub shows as it was written, and that notifies nobody and closes nothing. */
export function toGitHubMarkdown(blocks: readonly Block[]): string {
  return toMarkdown(blocks.flatMap(keepMarkers), writeSpans);
}

/** A title has no markup, but it becomes a commit's message when its pull request is merged. */
export function toTitle(text: string): string {
  return disarm(text.replace(/\s+/g, " "), "").replace(MENTION, (name) => `@${WORD_JOINER}${name.slice(1)}`);
}

/** GitHub would renumber 2, 5 and 9, and show `+ 5` as a bullet. */
function keepMarkers(block: Block): Block[] {
  if (block.type === "quote") return [{ ...block, blocks: block.blocks.flatMap(keepMarkers) }];
  if (block.type !== "list") return [block];
  const list = { ...block, items: block.items.map((item) => item.flatMap(keepMarkers)) };
  return list.markers ? spellOutList(list) : [list];
}

function writeSpans(given: readonly Span[]): string {
  const spans = given.flatMap(mentionsAsCode);
  let last = "\n";
  const written = spans.map((span, index) => {
    const following = spans
      .slice(index + 1, index + 4)
      .map(({ text, link }) => (link ? "#0" : text.slice(0, 200)));
    const text = writeSpan(span, /\n\s*$/.test(last.slice(-80)), following.join(""));
    const gap = needsSeparator(spans[index - 1], last, span, text) ? SEPARATOR : "";
    last = text || last;
    return gap + text;
  });
  return written.join("");
}

/** GitHub notifies nobody who is named in code or in a link. */
function mentionsAsCode(span: Span): Span[] {
  if (span.code || span.link) return [span];
  return span.text
    .split(MENTION)
    .flatMap((text, index) => (text ? { ...span, text, code: index % 2 === 1 } : []));
}

function writeSpan(span: Span, startsLine: boolean, following: string): string {
  const { text, code, link } = span;
  let written = code ? inlineCode(text) : escapeText(disarm(text, following), startsLine);
  if (link === text && !/[<>]/.test(link)) written = `<${link}>`;
  else if (link) written = written.replace(/\S(?:.*\S)?/g, (label) => `[${label}](${destination(link)})`);
  for (const [style, mark] of STYLES) if (span[style]) written = enclose(written, mark);
  return written;
}

function destination(link: string): string {
  return link.replace(/[\\()<>]|&(?=#?\w+;)/g, "\\$&");
}

function escapeText(text: string, startsLine: boolean): string {
  const start = startsLine ? "\n" : "";
  return (start + text.replace(MARKUP, "\\$&").replace(FALSE_EMOJI, `:${WORD_JOINER}`))
    .replace(
      LINE_START,
      (_, number = "", mark) => `\n${number}${mark === "|" ? "&#124;" : mark ? `\\${mark}` : ""}`,
    )
    .slice(start.length);
}

/** The issue that a keyword names may be in the text that follows. */
function disarm(text: string, following: string): string {
  const whole = (text + following).replace(KEYWORD, (word, at) =>
    at + word.length <= text.length ? word + WORD_JOINER : word,
  );
  return whole.slice(0, whole.length - following.length);
}

/** Marks count only beside a space or punctuation, and some join up with their neighbours. */
function needsSeparator(before: Span | undefined, left: string, after: Span, right: string): boolean {
  const joint = left.slice(-1) + right.charAt(0);
  if (!before || /\s/.test(joint)) return false;
  if (joint === "![" || joint === "``") return true;
  const isStyled = (span: Span): boolean => STYLES.some(([style]) => span[style]);
  return (isStyled(before) || isStyled(after)) && !/[.,:;!?()'"]/.test(joint);
}
