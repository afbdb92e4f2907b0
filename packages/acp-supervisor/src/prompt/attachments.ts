// A provider refuses a whole prompt over one file that it cannot take, and the file then stays in the history.
// So only what is surely within every limit goes inline, and the agent gets the rest as links to read in parts.

import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { AgentCapabilities, ContentBlock } from "@agentclientprotocol/sdk";
import type { Attachment } from "@hooman/core";
import { imageDimensionsFromData } from "image-dimensions";
import type { Preset } from "../presets/preset.ts";
import { type InspectedFile, inspectFile } from "./inspect-file.ts";
import { escaped } from "./text.ts";

const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];
const AUDIO_TYPES = ["audio/mpeg", "audio/wav", "audio/ogg", "audio/mp4", "audio/flac", "audio/aac"];
const PDF = "application/pdf";

// The limits on images are Anthropic's, which are the strictest. Its 5 MiB count base64.
const MAX_IMAGE_BYTES = 3.75 * 2 ** 20;
const MAX_IMAGE_SIDE = 8000;
const MAX_IMAGES = 20;
const MAX_FILE_BYTES = 5 * 2 ** 20;
/** In base64, this much still leaves room for the text within a protocol message of 32 MiB. */
const MAX_TURN_BYTES = 15 * 2 ** 20;
/** About 20,000 tokens of a log. */
const MAX_TURN_TEXT_BYTES = 64 * 2 ** 10;
const EXCERPT_END_BYTES = 1500;
const MAX_EXCERPTS = 8;

/** What a turn may still put inline. */
interface Room {
  bytes: number;
  textBytes: number;
  images: number;
  excerpts: number;
}

export async function attachmentBlocks(
  attachments: readonly Attachment[],
  { promptCapabilities: accepted = {} }: AgentCapabilities,
  preset: Preset | undefined,
  cwd: string,
): Promise<ContentBlock[]> {
  const room = {
    bytes: MAX_TURN_BYTES,
    textBytes: MAX_TURN_TEXT_BYTES,
    images: MAX_IMAGES,
    excerpts: MAX_EXCERPTS,
  };
  const blocks: ContentBlock[] = [];
  for (const { path, copied } of attachments) {
    const uri = pathToFileURL(path).href;
    const file = copied ? await inspectFile(path, Math.min(room.bytes, MAX_FILE_BYTES)) : undefined;
    const block = file && inline(file, uri, room, accepted ?? {}, preset);
    if (block) {
      blocks.push(block);
      continue;
    }
    blocks.push(reference({ path, copied }, file, preset, cwd));
    const isTooLong = file?.mimeType === "text/plain" && file.size > room.textBytes;
    if (isTooLong && room.excerpts-- > 0)
      blocks.push({ type: "text", text: escaped(excerptOf(file, path), preset) });
  }
  return blocks;
}

/**
 * A link, or only the file's name for an agent that reads links by itself. Such an agent would read a file that
 * is not ours to give, or put into the prompt what was just found not to fit.
 */
function reference(
  { path, copied }: Attachment,
  file: InspectedFile | undefined,
  preset: Preset | undefined,
  cwd: string,
): ContentBlock {
  const uri = pathToFileURL(path).href;
  const mimeType = file?.mimeType;
  const link = { type: "resource_link", uri, name: escaped(basename(path), preset), mimeType } as const;
  if (!preset?.readsLinks) return link;
  if (!copied) return { type: "text", text: `The message also names a file that was not fetched: ${uri}` };
  const needsLink =
    preset.linkRequest && !path.startsWith(`${cwd}/`) && !preset.refusedImages?.includes(mimeType ?? "");
  if (!needsLink && !(mimeType === PDF && file?.bytes))
    return { type: "text", text: `The message comes with the file ${JSON.stringify(path)}.` };
  // Gemini 0.72 does not decode the URI.
  return preset.linkRequest ? { ...link, uri: `file://${path}` } : link;
}

/** The file as a block, taken out of `room`, if it fits and the agent takes its kind. */
function inline(
  { mimeType = "", bytes }: InspectedFile,
  uri: string,
  room: Room,
  accepted: NonNullable<AgentCapabilities["promptCapabilities"]>,
  preset: Preset | undefined,
): ContentBlock | undefined {
  if (!bytes) return undefined;
  let block: ContentBlock | undefined;
  if (mimeType === "text/plain" && accepted.embeddedContext && bytes.length <= room.textBytes) {
    room.textBytes -= bytes.length;
    block = {
      type: "resource",
      resource: { uri, mimeType, text: escaped(new TextDecoder().decode(bytes), preset) },
    };
  } else if (accepted.image && room.images > 0 && isUsableImage(mimeType, bytes, preset)) {
    room.images--;
    block = { type: "image", mimeType, uri, data: bytes.toString("base64") };
  } else if (accepted.audio && AUDIO_TYPES.includes(mimeType)) {
    block = { type: "audio", mimeType, uri, data: bytes.toString("base64") } as ContentBlock;
  } else if (mimeType === PDF && accepted.embeddedContext && preset?.takesPdfs) {
    block = { type: "resource", resource: { uri, mimeType, blob: bytes.toString("base64") } };
  }
  if (block) room.bytes -= bytes.length;
  return block;
}

function isUsableImage(mimeType: string, bytes: Buffer, preset: Preset | undefined): boolean {
  if (!IMAGE_TYPES.includes(mimeType) || preset?.refusedImages?.includes(mimeType)) return false;
  const { width = 0, height = 0 } = (bytes.length <= MAX_IMAGE_BYTES && imageDimensionsFromData(bytes)) || {};
  return [width, height].every((side) => side > 0 && side <= MAX_IMAGE_SIDE);
}

/** Both ends, because a log's news is at the bottom. */
function excerptOf({ size, head, tail }: InspectedFile, path: string): string {
  const start = head.subarray(0, EXCERPT_END_BYTES).toString();
  const end = size > 2 * EXCERPT_END_BYTES ? tail.subarray(-EXCERPT_END_BYTES).toString() : "";
  return (
    `The file ${JSON.stringify(path)} has ${size} bytes, too many to show here. Search it, or read it in parts. ` +
    `Its start and end, as JSON: ${JSON.stringify({ start, end })}`
  );
}
