// Block Kit and legacy attachments, as mrkdwn: the markup of a message's `text`, which `Reader` makes readable.
import { escapeMrkdwn } from "@hooman/channel-protocol/markdown";
import { backticksAround, isRecord } from "@hooman/core";

type Node = Readonly<Record<string, unknown>>;

/** The fields that a block or an element shows, in the order in which it shows them. */
const SHOWN = [
  ...["name", "label", "title", "rich_text_title", "subtitle", "caption", "author_name", "text", "body"],
  ...[
    "description",
    "connected_identity",
    "connected_context",
    "details",
    "output",
    "fields",
    "elements",
    "element",
    "placeholder",
  ],
  ...["options", "initial_value", "hint", "child_blocks", "rows", "items", "block", "tasks", "sources"],
  ...["hero_image", "accessory", "actions"],
];

const escapeText = (text: unknown): string => escapeMrkdwn(String(text ?? ""));
export const lines = (...parts: unknown[]): string => parts.filter(Boolean).join("\n");
export const nodesIn = (value: unknown): Node[] => [value].flat().filter(isRecord);
const quoted = (text: string): string => text.replace(/^/gm, "&gt; ");

function link(url: unknown, label: unknown): string {
  if (!url) return String(label ?? "");
  return `<${escapeText(url).replaceAll("|", "%7C")}${label ? `|${label}` : ""}>`;
}

/** Any block, element or text object, or a list of them. One that shows nothing we know of is named. */
export function readBlocks(value: unknown): string {
  if (Array.isArray(value)) return lines(...value.map(readBlocks));
  if (!isRecord(value)) return escapeText(value);
  const reading = readRichText(value) ?? readSpecial(value);
  if (reading !== undefined) return reading;
  const shown = lines(...SHOWN.map((field) => readBlocks(value[field])));
  const url = value.url ?? value.title_url ?? value.video_url;
  return lines(shown || `[${escapeText(value.type ?? "block")}]`, link(url, ""));
}

function readSpecial(node: Node): string | undefined {
  switch (node.type) {
    case "mrkdwn":
      return String(node.text ?? "");
    case "plain_text":
      // Apps are told to escape these as they do mrkdwn.
      return String(node.text ?? "")
        .replaceAll("<", "&lt;")
        .replaceAll(">", "&gt;");
    case "raw_text":
    case "raw_number":
      return escapeText(node.text ?? node.value);
    case "divider":
      return "---";
    case "table":
    case "data_table":
      return lines(escapeText(node.caption), ...[node.rows ?? []].flat().map(tableRow));
    case "image":
      return lines(
        readBlocks(node.title),
        `[image: ${escapeText(node.alt_text)}] ${link(node.image_url, "")}`.trim(),
      );
    case "button":
    case "workflow_button":
      return `[button: ${readBlocks(node.text)}] ${link(node.url, "")}`.trim();
    case "alert":
      return `[${escapeText(node.level ?? "alert")}] ${readBlocks(node.text)}`;
    case "task_card":
      return `[${escapeText(node.status)}] ${readBlocks({ ...node, type: "task" })}`;
    case "data_visualization":
      return `[chart: ${escapeText(node.title)}] ${escapeText(JSON.stringify(node.chart))}`;
    default:
      return undefined;
  }
}

function tableRow(cells: unknown): string {
  const cell = (node: unknown): string => readBlocks(node).replace(/\n+/g, " ").trim();
  return `| ${[cells].flat().map(cell).join(" | ")} |`;
}

function readRichText(node: Node): string | undefined {
  const inner = (): string => nodesIn(node.elements).map(readBlocks).join("");
  switch (node.type) {
    case "rich_text":
      return lines(...nodesIn(node.elements).map((part) => readBlocks(part).trimEnd()));
    case "rich_text_section":
      return inner();
    case "rich_text_quote":
      return quoted(inner());
    case "rich_text_preformatted": {
      const code = inner();
      const fence = backticksAround(code, 3);
      return `${fence}\n${code}\n${fence}`;
    }
    case "rich_text_list": {
      const marker = (at: number): string =>
        node.style === "ordered" ? `${Number(node.offset ?? 0) + at + 1}.` : "-";
      const indent = "  ".repeat(Math.min(Number(node.indent ?? 0), 8));
      return lines(...nodesIn(node.elements).map((item, at) => `${indent}${marker(at)} ${readBlocks(item)}`));
    }
    default:
      return readInline(node);
  }
}

function readInline(node: Node): string | undefined {
  switch (node.type) {
    case "text": {
      const [style = {}] = nodesIn(node.style);
      const mark = style.strike ? "~" : style.code ? "`" : "";
      return mark + escapeText(node.text) + mark;
    }
    case "user":
    case "canvas_user_mention":
      return `<@${node.user_id}>`;
    case "channel":
      return `<#${node.channel_id}>`;
    case "usergroup":
      return `<!subteam^${node.usergroup_id}>`;
    case "team":
      return `<!team^${node.team_id}>`;
    case "broadcast":
      return `<!${node.range}>`;
    case "emoji":
      return `:${escapeText(node.name)}:`;
    case "color":
      return escapeText(node.value);
    case "date":
      return escapeText(node.fallback ?? new Date(Number(node.timestamp) * 1000).toJSON());
    default:
      return /^(link|canvas|\w+_mention)$/.test(String(node.type))
        ? link(node.url, escapeText(node.text ?? node.label)) || `[${node.type}]`
        : undefined;
  }
}

/** An attachment is a forwarded message, a link's preview, a pasted table, or an app's card. */
export function readAttachment(attachment: Node): string {
  const { pretext, author_name, author_link, from_url, title, title_link, text, footer, image_url } =
    attachment;
  const shared = nodesIn(attachment.message_blocks).flatMap(({ message }) => nodesIn(message));
  const body = lines(
    link(title_link, title),
    text,
    readBlocks(attachment.blocks),
    // A forwarded person's text repeats their rich text.
    ...shared.map(({ blocks }) =>
      readBlocks(nodesIn(blocks).filter(({ type }) => !text || type !== "rich_text")),
    ),
    ...nodesIn(attachment.attachments).map(readAttachment),
    ...nodesIn(attachment.fields).map((field) => [field.title, field.value].filter(Boolean).join(": ")),
    image_url && `[image] ${link(image_url, "")}`,
  );
  const buttons = nodesIn(attachment.actions).map((action) => readBlocks({ ...action, type: "button" }));
  const source = attachment.is_share || attachment.is_msg_unfurl;
  const author = source
    ? `Forwarded from ${author_name ?? attachment.author_id ?? "Slack"} ${link(from_url, "")}`.trim()
    : link(author_link, author_name);
  const card = lines(author, body || attachment.fallback, footer, ...buttons);
  return lines(pretext, (card || !pretext) && quoted(card || "[An attachment that cannot be read here]"));
}
