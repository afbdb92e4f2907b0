import { backticksAround } from "@hooman/channel-protocol/markdown";
import type { AdfNode } from "./node.ts";

const DELIMITERS: Readonly<Record<string, string>> = { strong: "**", em: "*", strike: "~~" };

/**
 * Makes rich text readable for a model. Atlassian keeps adding node types, so one that is not known
 * here gives up its text, or else its name, rather than vanishing.
 */
export function adfToMarkdown(node: AdfNode): string {
  const attribute = (name: string): string => String(node.attrs?.[name] ?? "");
  const children = node.content ?? [];
  const inner = (separator: string): string => children.map(adfToMarkdown).join(separator);
  switch (node.type) {
    case "text":
      return styled(node);
    case "hardBreak":
      return "\n";
    case "paragraph":
      return inner("");
    case "heading":
      return `${"#".repeat(Math.min(Number(attribute("level")) || 1, 6))} ${inner("")}`;
    case "codeBlock": {
      const code = children.map((child) => child.text).join("");
      const fence = backticksAround(code, 3);
      return `${fence}${attribute("language")}\n${code}\n${fence}`;
    }
    case "blockquote":
      return inner("\n\n").replace(/^/gm, "> ");
    case "panel":
      return `[${attribute("panelType") || "panel"}] ${inner("\n\n")}`.replace(/^/gm, "> ");
    case "bulletList":
    case "decisionList":
      return children.map((child) => item("- ", child)).join("\n");
    case "orderedList":
      return children.map((child, at) => item(`${Number(attribute("order") || 1) + at}. `, child)).join("\n");
    case "taskList":
      return children.map((child) => item(child.type === "taskList" ? "  " : "- ", child)).join("\n");
    case "taskItem":
      return `[${attribute("state") === "DONE" ? "x" : " "}] ${inner("")}`;
    case "blockTaskItem":
      return `[${attribute("state") === "DONE" ? "x" : " "}] ${inner("\n")}`;
    case "decisionItem":
      return `Decision: ${inner("")}`;
    case "listItem":
      return inner("\n");
    case "table":
      return table(children);
    case "rule":
      return "---";
    case "mention":
      return attribute("text") || `@${attribute("id")}`;
    case "emoji":
      return attribute("text") || attribute("shortName");
    case "date":
      return new Date(Number(attribute("timestamp"))).toJSON()?.slice(0, 10) ?? "";
    case "media":
    case "mediaInline":
      return linked(`[attachment${attribute("alt") && `: ${attribute("alt")}`}]`, node);
    case "doc":
    case "tableCell":
    case "tableHeader":
    case "layoutColumn":
      return inner("\n\n");
    default: {
      const card = node.attrs?.data ?? node.attrs?.datasource;
      const label =
        attribute("text") || attribute("url") || attribute("title") || (card && JSON.stringify(card));
      const body = inner(children.some((child) => child.type === "text") ? "" : "\n\n");
      const name = `[${[node.type, attribute("extensionKey")].filter(Boolean).join(": ")}]`;
      return [label, node.text, body].filter(Boolean).join("\n\n") || name;
    }
  }
}

/** An image from elsewhere has an address, and any image can be a link. */
function linked(label: string, { attrs, marks }: AdfNode): string {
  const target = marks?.find(({ type }) => type === "link")?.attrs?.href ?? attrs?.url;
  return target ? `${label}(${target})` : label;
}

function styled({ text = "", marks = [] }: AdfNode): string {
  // Markdown ignores a delimiter that touches a space on its inner side.
  const core = text.trim();
  if (!core) return text;
  let result = core;
  if (marks.some((mark) => mark.type === "code")) {
    const ticks = backticksAround(core, 1);
    result = ticks.length > 1 ? `${ticks} ${core} ${ticks}` : ticks + core + ticks;
  }
  for (const { type, attrs } of marks) {
    const delimiter = DELIMITERS[type] ?? "";
    result = delimiter + result + delimiter;
    if (type === "subsup") result = `${attrs?.type === "sub" ? "_" : "^"}(${result})`;
    if (type === "link" && attrs?.href !== core) result = `[${result}](${attrs?.href})`;
  }
  return text.replace(core, () => result);
}

function item(marker: string, node: AdfNode): string {
  return marker + adfToMarkdown(node).replaceAll("\n", `\n${" ".repeat(marker.length)}`);
}

function table(rows: readonly AdfNode[]): string {
  const cell = (node: AdfNode): string => adfToMarkdown(node).replace(/\n+/g, " ").replaceAll("|", "\\|");
  // A merged cell keeps those after it under their own headers.
  const spanned = (node: AdfNode): string[] =>
    Array.from({ length: Math.min(Number(node.attrs?.colspan) || 1, 100) }, (_, at) =>
      at ? "" : cell(node),
    );
  const [header = [], ...body] = rows.map((row) => (row.content ?? []).flatMap(spanned));
  return [header, header.map(() => "---"), ...body].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
