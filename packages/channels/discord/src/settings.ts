import { listVariable, setupHints, urlVariable } from "@hooman/channel-protocol/server";
import * as z from "zod";

const COPY_ID = "With Developer Mode on in Discord's settings, a right click or a long press offers Copy ID.";

export const variables = {
  DISCORD_BOT_TOKEN: z
    .string()
    .regex(/^[!-~]+$/, 'expected the token alone, without "Bot" or spaces')
    .refine(
      (token) => !/^(\d+|[\da-f]{64})$/.test(token),
      "this is the application's id or public key. The token is on its Bot page, under Reset Token.",
    )
    .describe(
      "Make an application at https://discord.com/developers/applications. On its Bot page, turn on Message Content Intent and press Reset Token.",
    )
    .register(setupHints, { ask: "The bot's token", secret: true }),
  DISCORD_ALLOW: listVariable(
    z
      .string()
      .regex(
        /^([1-9]\d*|\*)$/,
        `expected the numeric id of a person, channel, role or server, since a name can change hands. ${COPY_ID}`,
      ),
  ),
  DISCORD_SHARED: listVariable(z.string().regex(/^[1-9]\d*$/, `expected the ids of channels. ${COPY_ID}`)),
  DISCORD_API_URL: urlVariable()
    .transform((url) => url.replace(/\/v10$/, ""))
    .default("https://discord.com/api"),
};
