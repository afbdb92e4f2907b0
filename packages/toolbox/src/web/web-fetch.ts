import * as z from "zod";
import { isBinary } from "../files/contents.ts";
import { mediaTypeOf, PDF, readPdf } from "../media/media.ts";
import { defineTool, shorten, type Tool, type ToolContext } from "../tool.ts";
import type { Download, WebOptions } from "./download.ts";

const MAX_CHARACTERS = 30_000;
const MAX_REDIRECTS = 5;
const CHARSET = /charset=["']?([\w-]+)/i;

/** The `web_fetch` tool. It reaches no loopback or private address that `privateHosts` does not name. */
export function webFetchTool(options: WebOptions): Tool {
  return defineTool({
    name: "web_fetch",
    description: "Reads a web page as Markdown.",
    kind: "fetch",
    effect: "browses",
    input: { url: z.string(), offset: z.int().min(0).default(0) },
    preview: ({ url }) => ({ title: plainUrl(url).href }),
    async run({ url: written, offset }, context) {
      const { url, ...response } = await follow(plainUrl(written), options, context);
      const text = await textOf(response, url, context.signal);
      if (response.status >= 400)
        throw new Error(`${url} answered HTTP ${response.status}.\n${shorten(text, 1000)}`);
      if (offset > text.length) throw new Error(`The page has only ${text.length} characters.`);
      const end = offset + MAX_CHARACTERS;
      const rest = end < text.length ? `\n[${text.length} characters in all. Go on with offset ${end}]` : "";
      return `[From ${url}]\n${text.slice(offset, end).toWellFormed() || "[The page has no text]"}${rest}`;
    },
  });
}

/** Rules and people judge the address as it is written, so its host must be written in the one usual way. */
function plainUrl(written: string): URL {
  const url = URL.parse(written);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Error("The url must start with https:// or http://.");
  if (url.username || url.password) throw new Error("The url must not hold a user or a password.");
  url.hostname = url.hostname.replace(/\.+$/, "");
  if (written !== url.origin && !written.startsWith(`${url.origin}/`))
    throw new Error(`Write the url as ${url}`);
  return url;
}

async function follow(
  start: URL,
  options: WebOptions,
  { signal, permit }: ToolContext,
): Promise<Download & { url: URL }> {
  const { download } = await import("./download.ts");
  let url = start;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await download(url, options, signal);
    if (!("location" in response)) return { ...response, url };
    const next = plainUrl(new URL(response.location, url).href);
    if (next.host !== url.host && !(await permit?.({ url: next.href })))
      throw new Error(`${url} redirects to ${next}, which was not approved.`);
    url = next;
  }
  throw new Error(`${start} redirects more than ${MAX_REDIRECTS} times.`);
}

async function textOf({ bytes, contentType }: Download, url: URL, signal: AbortSignal): Promise<string> {
  const type = await mediaTypeOf(bytes);
  if (type === PDF) return (await readPdf(bytes, signal)).text;
  if (isBinary(bytes)) throw new Error(`${url} is not text${type ? `, but ${type}` : ""}.`);
  const isHtml = /html/i.test(contentType);
  // HTML may declare its encoding in its first 1,024 bytes instead of in the header.
  const declared = CHARSET.exec(`${contentType} ${isHtml ? bytes.toString("latin1", 0, 1024) : ""}`);
  const text = new TextDecoder(declared?.[1]).decode(bytes);
  return isHtml ? (await import("./html-worker.ts")).toMarkdown(text, url.href, signal) : text;
}
