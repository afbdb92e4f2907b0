import { CHAT_COMMANDS, Channel, readEnvironment, type Serve } from "@hooman/channel-protocol/server";
import { connect, forGrammy } from "./api/bot.ts";
import { Migrations } from "./api/migrations.ts";
import { Intake } from "./inbound/intake.ts";
import { poll } from "./inbound/poll.ts";
import { telegramChat } from "./outbound/chat.ts";
import { variables } from "./settings.ts";
import { addTools } from "./tools.ts";

const INSTRUCTIONS =
  "Messages from Telegram are read on a phone: keep answers short. These tools take a message's " +
  "session as chat_id, and the message_id in its event data.";

/** Runs the Telegram channel until its input ends. */
export const serve: Serve = async (env, stdio) => {
  const settings = readEnvironment(env, variables, { complete: true });
  const migrations = new Migrations(() => channel.records);
  const bot = connect(settings.TELEGRAM_BOT_TOKEN, settings.TELEGRAM_API_URL, migrations);
  const channel: Channel = new Channel({
    name: "telegram",
    env,
    stdio,
    instructions: INSTRUCTIONS,
    admission: { allow: settings.TELEGRAM_ALLOW },
    clock: bot.clock,
    chat: telegramChat(bot),
  });
  const intake = new Intake(channel, bot, migrations);
  addTools(channel, bot, settings.TELEGRAM_SHARED);

  await channel.run(async (signal) => {
    const [me] = await Promise.all([bot.api.getMe(forGrammy(signal)), migrations.load()]);
    // The commands work without their menu.
    bot.api.setMyCommands(CHAT_COMMANDS).catch((error) => channel.log(error));
    await poll(channel, bot, `@${me.username}`, (update) => intake.receive(update, me));
  });
};
