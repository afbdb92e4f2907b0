import {
  Channel,
  Health,
  readEnvironment,
  receiveHttp,
  retry,
  type Serve,
} from "@hooman/channel-protocol/server";
import { watchAccount } from "./account.ts";
import { WhatsAppApi } from "./api.ts";
import { openHistory } from "./inbound/history.ts";
import { openIntake } from "./inbound/intake.ts";
import { sentMessage } from "./inbound/message.ts";
import { answerWebhook } from "./inbound/webhook.ts";
import { whatsAppChat } from "./outbound/chat.ts";
import { People } from "./people.ts";
import { variables } from "./settings.ts";
import { addTools } from "./tools.ts";

/** Meta's limit on a webhook's body. */
const MAX_BATCH_BYTES = 3 * 2 ** 20;

/** Runs the WhatsApp channel on stdio until its host has gone. */
export const serve: Serve = async (env, stdio) => {
  const settings = readEnvironment(env, variables, { complete: true });
  const numberId = settings.WHATSAPP_PHONE_NUMBER_ID;
  const api = new WhatsAppApi({
    url: settings.WHATSAPP_API_URL,
    token: settings.WHATSAPP_ACCESS_TOKEN,
    numberId,
    onToken(refusal) {
      if (refusal) health.fail("api", "down", refusal);
      // The first status waits for the check of the account.
      else if (health.failing("api")) health.recover("api");
    },
    // The message has gone, and failing now would send it twice.
    onSent: (session, id, type, content): Promise<void> =>
      history
        .remember([{ sender: { session }, message: sentMessage(id, type, content), ours: true }])
        .catch((error) => channel.log(error)),
  });
  const people = new People(
    () => channel.records,
    () => api.now(),
  );
  const channel: Channel = new Channel({
    name: "whatsapp",
    env,
    stdio,
    instructions: "Messages come from WhatsApp, and are read on a phone: keep answers short.",
    clock: api.clock,
    chat: whatsAppChat(api, people),
    admission: { allow: settings.WHATSAPP_ALLOW },
  });
  const history = openHistory(channel.records);
  const health = new Health(channel);
  addTools(channel, api, people);
  const secrets = { appSecret: settings.WHATSAPP_APP_SECRET, verifyToken: settings.WHATSAPP_VERIFY_TOKEN };
  const webhook = {
    channel,
    health,
    numberId,
    ...secrets,
    receive: openIntake(channel, api, people, history),
  };

  await channel.run(async (signal) => {
    const address = { port: settings.WHATSAPP_WEBHOOK_PORT, host: settings.WHATSAPP_WEBHOOK_HOST };
    const onError = (error: unknown): void => channel.log(error);
    await receiveHttp({ ...address, maxBytes: MAX_BATCH_BYTES, signal, onError }, (request) =>
      answerWebhook(request, webhook),
    );
    // Messages are taken even while the token is bad, and answered once it is good.
    const report = (error: unknown): undefined => void health.fail("api", "down", error);
    const number = await retry(() => api.ownNumber(), signal, report).catch(report);
    await watchAccount({ channel, api, health, numberId, number });
  });
};
