import { listVariable, setupHints, urlVariable } from "@hooman/channel-protocol/server";
import * as z from "zod";

export const variables = {
  TELEGRAM_BOT_TOKEN: z
    .string()
    .regex(/^\d+:[\w-]+$/, "expected digits, a colon and letters, as @BotFather gives it")
    .describe("Send /newbot to @BotFather on Telegram to get one.")
    .register(setupHints, { ask: "The bot's token", secret: true }),
  TELEGRAM_ALLOW: listVariable(
    z.string().regex(/^(-?\d+|\*)$/, "expected a numeric user or chat id. A @username can change hands."),
  ),
  TELEGRAM_API_URL: urlVariable().default("https://api.telegram.org"),
};
