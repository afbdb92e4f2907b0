import type { ContentBlock } from "@agentclientprotocol/sdk";
import { IMAGE_TYPES, PDF } from "@hooman/toolbox";
import { pathOf } from "../content/attachments.ts";
import { isText } from "../tools/tool-servers.ts";
import { runCall } from "./run-call.ts";
import type { TurnSession } from "./turn-session.ts";

const MAX_READ = 10;
const MEDIA_NAME = /\.(pdf|png|jpe?g|gif|webp)$/i;

/**
 * Puts the PDFs and images that a prompt links to in the place of their links. They are read with `file_read`,
 * so a link opens nothing that the model could not open itself.
 */
export async function withLinkedFiles(
  blocks: readonly ContentBlock[],
  session: TurnSession,
  signal: AbortSignal,
): Promise<unknown[]> {
  const tool = session.ownTools.find(({ definition }) => definition.name === "file_read");
  const inlined: unknown[] = [];
  let reads = 0;
  for (const block of blocks) {
    const path = mediaPath(block);
    if (!tool || !path || ++reads > MAX_READ) {
      inlined.push(block);
      continue;
    }
    const toolCallId = `link-${crypto.randomUUID()}`;
    const call = { toolCallId, toolName: "file_read", input: { path } };
    const [file] = (await runCall(call, { session, tool, toolCallId, signal })).content;
    // Text is an error, or a file that is not what its name says. The model can try for itself.
    inlined.push(isText(file) ? block : file);
  }
  return inlined;
}

function mediaPath(block: ContentBlock): string | undefined {
  if (block.type !== "resource_link") return undefined;
  const isMedia = [...IMAGE_TYPES, PDF].includes(block.mimeType ?? "") || MEDIA_NAME.test(block.uri);
  return isMedia ? pathOf(block.uri) : undefined;
}
