import { parseMarkdown, toWhatsApp } from "@hooman/channel-protocol/markdown";
import {
  type BlockChat,
  type Button,
  PermanentError,
  readUpload,
  shorten,
} from "@hooman/channel-protocol/server";
import type { WhatsAppApi } from "../api.ts";
import type { People } from "../people.ts";
import { personId } from "../person-id.ts";
import { MAX_FILE_BYTES, sendFile } from "./media.ts";

const MAX_TEXT = 4096;
/** The text that goes with buttons, and a caption. */
export const MAX_BODY = 1024;

/** How to speak on WhatsApp. A message cannot be edited, so answers do not stream and buttons are not retired. */
export function whatsAppChat(api: WhatsAppApi, people: People): BlockChat {
  async function recipient({ session = "" }: { session?: string }): Promise<string> {
    const id = personId(session);
    if (!id) throw new PermanentError(`${session} is not a phone number with its country code.`);
    await people.checkWindow(id);
    return id;
  }

  return {
    format: "blocks",
    fits: (blocks) => toWhatsApp(blocks).length <= MAX_TEXT,
    // Meta allows a message every six seconds and bursts of 45, and does not promise the order of close ones.
    intervalMs: () => 1000,
    send: async (to, blocks) => api.send(await recipient(to), "text", { body: toWhatsApp(blocks) }),
    sendFile: async (to, path) => sendFile(api, await recipient(to), await readUpload(path, MAX_FILE_BYTES)),
    buttons: {
      most: 10,
      mostForApproval: 3,
      fits: (blocks) => toWhatsApp(blocks).length <= MAX_BODY,
      show: async (to, { text, buttons }) =>
        api.send(await recipient(to), "interactive", {
          body: { text: toWhatsApp(text) },
          ...choices(buttons),
        }),
    },
    status: { post: async (to, text) => api.send(await recipient(to), "text", { body: asWritten(text) }) },
    progress: {
      repeatMs: 20_000,
      async show({ state, meta }) {
        const person = state === "working" ? await people.find(meta.session) : undefined;
        if (person) await api.showTyping(person.lastMessage.id);
      },
    },
  };
}

/** WhatsApp has no escapes, so text with its marks goes in a block of code. */
function asWritten(text: string): string {
  return /[*_~`]/.test(text) ? `\`\`\`${text.replaceAll("`", "'")}\`\`\`` : text;
}

export function captionOf(markdown: string): string {
  const caption = toWhatsApp(parseMarkdown(markdown));
  if (caption.length <= MAX_BODY) return caption;
  throw new PermanentError(
    `A caption may have ${MAX_BODY} characters. Send the text as a message of its own.`,
  );
}

/** Buttons if they can show every label in full, else a list, whose rows have more room. */
function choices(buttons: readonly Button[]): object {
  const distinct = new Set(buttons.map(({ label }) => label)).size === buttons.length;
  if (buttons.length <= 3 && distinct && buttons.every(({ label }) => label && label.length <= 20)) {
    const replies = buttons.map(({ label, data }) => ({ type: "reply", reply: { id: data, title: label } }));
    return { type: "button", action: { buttons: replies } };
  }
  const rows = buttons.map(({ label, data }) => ({
    id: data,
    title: shorten(label || "…", 24),
    description: label.length > 24 ? shorten(label, 72) : undefined,
  }));
  return { type: "list", action: { button: "Choose", sections: [{ rows }] } };
}
