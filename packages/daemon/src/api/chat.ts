import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { CAPABILITY } from "@hooman/channel-protocol";
import { localSchemas } from "@hooman/control";
import type { Receipt } from "@hooman/core";
import * as z from "zod";
import { uploadsOf } from "../wiring/settings.ts";
import { SLOW_MS } from "./nodes.ts";
import { operation } from "./operation.ts";

const upload = z.lazy(() =>
  z.object({
    name: z.string().regex(/^(?!\.\.?$)[^/\0]{1,255}$/, "Give a file's name without a folder."),
    data: z.base64(),
  }),
);

/** The owner's own chat, for a front end that shares no files with the daemon. */
export const chat = {
  /** The key of the conversation that a local session's messages go to. */
  "chat.conversation": operation(z.object({ session: z.string().min(1) }), ({ session }, { parts }) =>
    parts.router.conversationOf({
      channel: CAPABILITY.channel,
      origin: { server: "local", source: "terminal", user: "owner", session },
      content: "",
      private: true,
      takesReplies: true,
    }),
  ),

  /** Like `local.send`, with the files' contents in Base64. */
  "chat.send": operation(
    localSchemas.send.omit({ attachments: true }).extend({ files: z.array(upload).max(20).default([]) }),
    async ({ files, ...message }, { parts, config, others }, signal) => {
      // The files must be on the node that runs the terminal's channel.
      const nodes = files.length > 0 ? await others?.list() : [];
      const holder = nodes?.find(({ channels }) => channels.includes("local"));
      if (others && holder)
        return others.ask<Receipt>(holder.name, "chat.send", { ...message, files }, SLOW_MS);

      const uploads = uploadsOf(config().paths);
      const folders: string[] = [];
      try {
        const attachments: string[] = [];
        for (const { name, data } of files) {
          await mkdir(uploads, { recursive: true, mode: 0o700 });
          const folder = await mkdtemp(join(uploads, "file-"));
          folders.push(folder);
          await writeFile(join(folder, name), data, "base64");
          attachments.push(join(folder, name));
        }
        return (await parts.local.methods["local.send"]?.({ ...message, attachments }, signal)) as Receipt;
      } finally {
        // A message that is stored has copies of its own.
        await Promise.all(folders.map((folder) => rm(folder, { recursive: true, force: true })));
      }
    },
  ),
};
