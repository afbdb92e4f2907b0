import type { ProgressParams } from "@hooman/channel-protocol";
import { type BlockChat, readUpload } from "@hooman/channel-protocol/server";
import type { Services } from "../services.ts";
import { chatOf } from "../session.ts";
import { buttonRows, contentOf, fits, MOST_BUTTONS, progressContent } from "./content.ts";
import type { Poster } from "./poster.ts";

/** Discord takes 10 MB, and in a boosted server more, but no request of over 25 MB. */
const MAX_FILE_BYTES = 24 * 2 ** 20;
const SUPPRESS_NOTIFICATIONS = 1 << 12;
const EDIT_EVERY_MS = 1500;
/** Typing shows for ten seconds. */
const TYPING_EVERY_MS = 8000;

/**
 * How the kit speaks on Discord. Each message that it posts resolves to its id. It sets no pace, since Discord
 * states its limits with each response and the client keeps to those.
 */
export function discordChat(poster: Poster, services: () => Services): BlockChat {
  const typing = new Set<string>();

  async function showTyping({ reply_id: id, state, meta }: ProgressParams): Promise<void> {
    if (state !== "working" || typing.has(id)) return;
    typing.add(id);
    setTimeout(() => typing.delete(id), TYPING_EVERY_MS).unref();
    const { directory, rest } = services();
    await rest.call("POST", `/channels/${(await directory.open(meta.session)).id}/typing`);
  }

  return {
    format: "blocks",
    fits,
    chatOf,
    send: (to, blocks, part) => poster.post(to, { content: contentOf(blocks), once: part }),
    sendFile: async (to, path, part) =>
      poster.post(to, { file: await readUpload(path, MAX_FILE_BYTES), once: part }),
    holds: (to, part) => poster.holds(to, part),
    buttons: {
      most: MOST_BUTTONS,
      show: (to, { text, buttons }) =>
        poster.post(to, {
          content: contentOf(text),
          components: buttonRows(buttons),
          once: buttons[0]?.data,
        }),
      retire: (to, id, blocks) => poster.edit(to, id, contentOf(blocks)),
    },
    // The answer is a message of its own and not the draft's last edit, since an edit notifies nobody.
    status: {
      streams: true,
      idempotent: true,
      intervalMs: () => EDIT_EVERY_MS,
      post: (to, text, { key, draft }) =>
        poster.post(to, { content: progressContent(text, draft), flags: SUPPRESS_NOTIFICATIONS, once: key }),
      edit: (to, id, text, { draft }) => poster.edit(to, id, progressContent(text, draft)),
      remove: (to, id) => poster.delete(to, id),
    },
    progress: { show: showTyping, repeatMs: 1000 },
  };
}
