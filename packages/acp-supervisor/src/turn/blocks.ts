import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { basename, extname } from "node:path";
import { pathToFileURL } from "node:url";
import type { AgentCapabilities, ContentBlock } from "@agentclientprotocol/sdk";
import type { Attachment } from "@hooman/core";
import type { Preset } from "../presets/preset.ts";

const LARGEST_INLINED = 5 * 2 ** 20;
/** In base64, this much still leaves room for the text within a protocol message of 32 MiB. */
const MAX_INLINED = 15 * 2 ** 20;

// Only what model APIs take: they refuse a whole prompt over one picture in another format.
const MEDIA_TYPES: Readonly<Record<string, string>> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".mp3": "audio/mpeg",
  ".wav": "audio/wav",
  ".ogg": "audio/ogg",
  ".oga": "audio/ogg",
  ".opus": "audio/ogg",
  ".m4a": "audio/mp4",
  ".flac": "audio/flac",
};

export function textBlock(text: string, instructions: string, preset: Preset | undefined): ContentBlock {
  const preamble = instructions && `<instructions>\n${instructions}\n</instructions>\n\n`;
  return { type: "text", text: plain(preamble + text, preset) };
}

/**
 * Pictures, sound and text go inline where the agent takes them. Everything else is a link, and a path
 * that is not the host's own copy is only mentioned to an agent that `readsLinks`.
 */
export async function attachmentBlocks(
  attachments: readonly Attachment[],
  { promptCapabilities: accepted }: AgentCapabilities,
  preset: Preset | undefined,
): Promise<ContentBlock[]> {
  const blocks: ContentBlock[] = [];
  let room = MAX_INLINED;
  for (const { path, copied } of attachments) {
    const uri = pathToFileURL(path).href;
    const name = plain(basename(path), preset);
    if (!copied) {
      const mention = `The message also names a file that was not fetched: ${uri}`;
      blocks.push(
        preset?.readsLinks ? { type: "text", text: mention } : { type: "resource_link", uri, name },
      );
      continue;
    }
    const mimeType = MEDIA_TYPES[extname(path).toLowerCase()];
    const kind =
      mimeType === undefined ? "embeddedContext" : mimeType.startsWith("image") ? "image" : "audio";
    const bytes = accepted?.[kind] ? await readUpTo(path, Math.min(room, LARGEST_INLINED)) : undefined;
    if (bytes && mimeType && kind !== "embeddedContext") {
      blocks.push({ type: kind, mimeType, uri, data: bytes.toString("base64") } as ContentBlock);
    } else if (bytes && isUtf8(bytes) && !bytes.includes(0)) {
      blocks.push({
        type: "resource",
        resource: { uri, mimeType: "text/plain", text: plain(bytes.toString(), preset) },
      });
    } else {
      blocks.push({ type: "resource_link", uri, name, mimeType });
      continue;
    }
    room -= bytes.length;
  }
  return blocks;
}

function plain(text: string, preset: Preset | undefined): string {
  return preset?.escape?.(text) ?? text;
}

async function readUpTo(path: string, limit: number): Promise<Buffer | undefined> {
  try {
    const { size } = await stat(path);
    return size > 0 && size <= limit ? await readFile(path) : undefined;
  } catch {
    return undefined; // It stays a link, and the agent can say that the file is missing.
  }
}
