import {
  type Channel,
  ChatAccess,
  PermanentError,
  uploadInput,
  uploadOf,
} from "@hooman/channel-protocol/server";
import type { Caller } from "@hooman/core";
import * as z from "zod";
import type { WhatsAppApi } from "./api.ts";
import { captionOf, MAX_BODY } from "./outbound/chat.ts";
import { MAX_FILE_BYTES, sendFile, sendMedia } from "./outbound/media.ts";
import type { People } from "./people.ts";
import { personSchema } from "./person-id.ts";

const to = personSchema.describe("A phone number with its country code, or a business-scoped user id");
const values = z.array(z.string()).default([]);

export function addTools(channel: Channel, api: WhatsAppApi, people: People): void {
  const access = new ChatAccess(channel);

  /** The id of the person's conversation, if `caller` may write to them. */
  async function reach(caller: Caller | undefined, typed: string): Promise<string> {
    const id = (await people.find(typed))?.id ?? typed;
    await access.check(caller, "post", id);
    return id;
  }

  async function inWindow(
    caller: Caller | undefined,
    typed: string,
    call: (person: string) => Promise<unknown>,
  ): Promise<unknown> {
    const person = await reach(caller, typed);
    await people.checkWindow(person);
    return channel.paced({ session: person }, () => call(person));
  }

  channel.tool({
    name: "send_message",
    description: "Sends text to a person who has written within the last 24 hours.",
    input: { to, text: z.string().trim().min(1).describe("Markdown") },
    effect: "adds",
    posts: { text: "text", args: { to: "session" } },
    call: async ({ to, text }, { caller }) => ({
      sent: await channel.say({ session: await reach(caller, to) }, text),
    }),
  });

  channel.tool({
    name: "send_media",
    description:
      "Sends a file, or media at a public address, to a person who has written within the last 24 hours.",
    input: {
      to,
      ...uploadInput(),
      url: z
        .url({ protocol: /^https$/ })
        .optional()
        .describe("An address for WhatsApp to fetch, in place of a file"),
      kind: z
        .enum(["image", "video", "audio", "document"])
        .default("document")
        .describe("What is at the url"),
      caption: z.string().min(1).max(MAX_BODY).optional().describe("Markdown"),
    },
    effect: "adds",
    call: ({ to, url, kind, caption: markdown, ...source }, { caller }) =>
      inWindow(caller, to, async (person) => {
        const caption = markdown && captionOf(markdown);
        if (!url) return sendFile(api, person, await uploadOf(channel, source, MAX_FILE_BYTES), caption);
        if (source.path || source.content) throw new PermanentError("Give either url or a file.");
        return sendMedia(api, person, kind, { link: url, caption, filename: source.filename });
      }),
  });

  channel.tool({
    name: "send_template",
    description: "Sends an approved template, which reaches a person at any time. Meta may charge for it.",
    input: {
      to,
      name: z.string().min(1),
      language: z.string().min(2).describe("The template's language code, such as en_US"),
      header: values.describe("The values of the header's placeholders, in order"),
      body: z
        .union([values, z.record(z.string(), z.string())])
        .describe("The values of the body's placeholders, in order or by name"),
    },
    effect: "adds",
    async call({ to, name, language, header, body }, { caller }) {
      const person = await reach(caller, to);
      const components = Object.entries({ header, body })
        .map(([type, given]) => ({ type, parameters: parametersOf(given) }))
        .filter(({ parameters }) => parameters.length > 0);
      const template = { name, language: { policy: "deterministic", code: language }, components };
      return channel.paced({ session: person }, () => api.send(person, "template", template));
    },
  });

  channel.tool({
    name: "react",
    description: "Reacts to a person's message with an emoji. An empty emoji takes the reaction back.",
    input: { to, message_id: z.string().min(1), emoji: z.string().max(32) },
    effect: "changes",
    idempotent: true,
    call: ({ to, ...reaction }, { caller }) =>
      inWindow(caller, to, (person) => api.send(person, "reaction", reaction)),
  });
}

function parametersOf(given: string[] | Record<string, string>): object[] {
  if (Array.isArray(given)) return given.map((text) => ({ type: "text", text }));
  return Object.entries(given).map(([parameter_name, text]) => ({ type: "text", parameter_name, text }));
}
