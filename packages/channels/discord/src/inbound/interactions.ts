// Slash commands and the presses of buttons. Discord shows a failure unless each is answered within three seconds.
import { setTimeout as sleep } from "node:timers/promises";
import { CHAT_COMMANDS, PRESS_REFUSALS, type Sender } from "@hooman/channel-protocol/server";
import type {
  APIChatInputApplicationCommandInteraction,
  APIInteraction,
  APIMessageComponentInteraction,
} from "discord-api-types/v10";
import type { Rest } from "../api/rest.ts";
import { inert, QUIET } from "../outbound/content.ts";
import type { Services } from "../services.ts";
import { type Place, placeOf } from "../session.ts";
import { timeOf } from "../snowflake.ts";
import { senderOf } from "./addressing.ts";

const INTERACTION = { command: 2, press: 3 };
const RESPONSE = { message: 4, thinking: 5, nothing: 6 };
/** Only the person who acted sees the message. */
const EPHEMERAL = 1 << 6;
const DEFER_AFTER_MS = 1500;
const STRING_OPTION = 3;
const ARGUMENTS: Readonly<Record<string, string>> = {
  resume: "session",
  project: "name",
  model: "name",
  mode: "name",
  agent: "name",
};
const NOT_ADMITTED = "I don't know you yet. Send me a direct message, and give its code to my operator.";

export interface Command {
  readonly id: string;
  /** As it would be typed. */
  readonly text: string;
  readonly sender: Sender;
  readonly place: Place;
}

export function registerCommands(rest: Rest, application: string): Promise<unknown> {
  const body = CHAT_COMMANDS.map(({ command, description }) => {
    const name = ARGUMENTS[command];
    const options = name && [{ type: STRING_OPTION, name, description: "Leave it out to see the choices" }];
    // In servers and in the bot's own direct messages, which is where it can post the answer.
    return { name: command, description, options, contexts: [0, 1], integration_types: [0] };
  });
  return rest.call("PUT", `/applications/${application}/commands`, { body });
}

/** Resolves once the interaction has taken effect. `store` makes a command safe. */
export async function receiveInteraction(
  services: Services,
  interaction: APIInteraction,
  store: (command: Command) => Promise<void>,
): Promise<void> {
  const { channel, directory } = services;
  const { id, type, member, guild_id, user = member?.user } = interaction;
  if (!user || !interaction.channel || !Object.values(INTERACTION).includes(type)) return;
  const place = guild_id
    ? placeOf(interaction.channel, guild_id)
    : directory.learn({ id: interaction.channel.id, session: user.id });
  const sender = senderOf(place, user, member?.roles, timeOf(id));

  async function press({ data }: APIMessageComponentInteraction): Promise<string | undefined> {
    return PRESS_REFUSALS[await channel.press(data.custom_id, sender)];
  }

  async function run({ data }: APIChatInputApplicationCommandInteraction): Promise<string> {
    if (!(await channel.admit(sender))) return NOT_ADMITTED;
    const values = (data.options ?? []).flatMap((option) => ("value" in option ? option.value : []));
    const text = [`/${data.name}`, ...values].join(" ");
    await store({ id, text, sender, place });
    return text;
  }

  const outcome = type === INTERACTION.press ? press(interaction as never) : run(interaction as never);
  // Discord refuses the response to an interaction that a resumed session has brought late.
  respond(services.rest, interaction, outcome).catch((error) => channel.log(error));
  await outcome;
}

async function respond(
  rest: Rest,
  { id, token, type, application_id }: APIInteraction,
  outcome: Promise<string | undefined>,
): Promise<void> {
  const callback = (body: object): Promise<unknown> =>
    rest.call("POST", `/interactions/${id}/${token}/callback`, { body });
  const privately = (text: string): object => ({
    ...QUIET,
    content: inert(text),
    flags: QUIET.flags | EPHEMERAL,
  });
  const early = await Promise.race([
    outcome.then((text) => ({ text })),
    sleep(DEFER_AFTER_MS, undefined, { ref: false }),
  ]);
  const isPress = type === INTERACTION.press;
  if (early?.text) await callback({ type: RESPONSE.message, data: privately(early.text) });
  else
    await callback(
      isPress ? { type: RESPONSE.nothing } : { type: RESPONSE.thinking, data: { flags: EPHEMERAL } },
    );
  const late = !early && (await outcome);
  if (!late) return;
  const webhook = `/webhooks/${application_id}/${token}` as const;
  if (isPress) await rest.call("POST", webhook, { body: privately(late) });
  else
    await rest.call("PATCH", `${webhook}/messages/@original`, { body: { ...QUIET, content: inert(late) } });
}
