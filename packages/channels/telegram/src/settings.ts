import { listVariable, setupHints, urlVariable } from "@hooman/channel-protocol/server";
import * as z from "zod";
import { TELEGRAM_API } from "./api/bot.ts";

export const variables = {
  TELEGRAM_BOT_TOKEN: z
    .string()
    .regex(/^\d+:[\w-]+$/, "expected digits, a colon and letters, as @BotFather gives it")
    .describe("Send /newbot to @BotFather on Telegram to get one.")
    .register(setupHints, { ask: "The bot's token", secret: true }),
  TELEGRAM_ALLOW: listVariable(
    z
      .string()
      .regex(
        /^(-?[1-9]\d*|\*)$/,
        "expected a numeric id, since a @username can change hands. The bot tells a stranger their id, and `hooman sessions` shows a group's.",
      )
      .refine((id) => !/^100\d{10}$/.test(id), "a group's id starts with a minus sign: -100…"),
  ),
  TELEGRAM_SHARED: listVariable(
    z.string().regex(/^-[1-9]\d*$/, "expected the ids of groups, such as -1001234"),
  ),
  TELEGRAM_API_URL: urlVariable()
    .refine(
      (url) => !/\/bot(\d+:[\w-]+)?$/.test(url),
      "expected the server's address alone, without /bot and the token",
    )
    .default(TELEGRAM_API),
};
