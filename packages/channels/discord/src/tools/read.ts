import { PermanentError, readShortText } from "@hooman/channel-protocol/server";
import type { APIMessage } from "discord-api-types/v10";
import * as z from "zod";
import { TO_READ } from "../api/permissions.ts";
import { filesOf, summaryOf } from "../messages/content.ts";
import { downloadFile } from "../messages/files.ts";
import type { Services } from "../services.ts";
import { chat_id, id, type Reach } from "./reach.ts";

export function addReadTools(services: Services, reach: Reach): void {
  const { channel, rest, setup } = services;

  channel.tool({
    name: "get_history",
    description: "Reads the messages of a channel, a thread or a direct message, newest first.",
    input: {
      chat_id,
      before: id.optional().describe("The id of a message, to read those before it"),
      limit: z.int().min(1).max(100).default(30),
    },
    effect: "reads",
    async call({ chat_id, ...query }, { caller }) {
      const place = await reach.open(caller, "read", chat_id);
      const page = await rest
        .get<APIMessage[]>(`/channels/${place.id}/messages`, query)
        .catch(setup.explain(place, TO_READ));
      // To a bot without Read Message History, every channel looks empty.
      if (page.length === 0) await setup.require(place, TO_READ);
      return { chat_id: place.session, chat_title: place.name, messages: page.map(summaryOf) };
    },
  });

  channel.tool({
    name: "get_file",
    description: "Downloads a file of an earlier message. Returns its path, and its text if it is short.",
    input: { chat_id, message_id: id, file_id: id },
    effect: "reads",
    async call({ chat_id, message_id, file_id }, { caller }) {
      const place = await reach.open(caller, "read", chat_id);
      const message = await rest
        .get<APIMessage>(`/channels/${place.id}/messages/${message_id}`)
        .catch(setup.explain(place, TO_READ));
      const file = filesOf(message).find((each) => each.id === file_id);
      if (!file) throw new PermanentError(`That message has no file ${file_id}.`);
      const path = await downloadFile(services, message, file);
      return { path, text: await readShortText(path) };
    },
  });
}
