// A good token does not prove that messages will arrive, or that replies will leave.
import { setTimeout as sleep } from "node:timers/promises";
import { type Channel, describeError, type Health } from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { WhatsAppApi } from "./api.ts";

const PAYMENT_METHOD = 141006;
const CHECK_EVERY_MS = 6 * 60 * 60_000;
const RECHECK_EVERY_MS = 60_000;
const NO_PAYMENT =
  "no working payment method, so replies past the month's free 1,000 will fail. Add one in WhatsApp Manager";

const errorSchema = z.object({
  error_code: z.number(),
  error_description: z.string().optional(),
  possible_solution: z.string().optional(),
});
const entitySchema = z.object({
  entity_type: z.string(),
  id: z.string(),
  can_send_message: z.string().optional(),
  errors: z.array(errorSchema).default([]),
});
const healthSchema = z.object({ health_status: z.object({ entities: z.array(entitySchema) }) });
const subscriptionsSchema = z.object({
  data: z.array(z.object({ whatsapp_business_api_data: z.object({ id: z.string() }) })),
});

export interface AccountOptions {
  readonly channel: Channel;
  readonly api: WhatsAppApi;
  readonly health: Health;
  readonly numberId: string;
  /** The number as people see it. */
  readonly number: string | undefined;
}

/** Reports what Meta says of the number's account, until the host has gone. A fault is looked at again soon. */
export async function watchAccount(options: AccountOptions): Promise<never> {
  const { channel, health } = options;
  for (;;) {
    const sound = await check(options).catch((error) => {
      // The channel works without this check, for which a token may lack the permission.
      channel.log(`The account's subscription and payment method were not checked. ${describeError(error)}`);
      health.recover("subscription", "account");
      return true;
    });
    await sleep(sound ? CHECK_EVERY_MS : RECHECK_EVERY_MS, undefined, { signal: channel.signal });
  }
}

async function check({ api, health, numberId, number }: AccountOptions): Promise<boolean> {
  health.account = number;
  const { entities } = healthSchema.parse(await api.get(`${numberId}?fields=health_status`)).health_status;
  const idOf = (type: string): string | undefined => entities.find((each) => each.entity_type === type)?.id;
  const errors = entities.flatMap((each) => (each.can_send_message === "BLOCKED" ? each.errors : []));
  if (errors.some(({ error_code }) => error_code === PAYMENT_METHOD))
    health.account = `${number} (${NO_PAYMENT})`;
  // Codes from 138000 are about calls.
  const block = errors.find(
    ({ error_code: code }) => code !== PAYMENT_METHOD && Math.floor(code / 1000) !== 138,
  );

  const edge = `${idOf("WABA")}/subscribed_apps`;
  const { data: apps } = subscriptionsSchema.parse(await api.get(edge));
  if (!apps.some((app) => app.whatsapp_business_api_data.id === idOf("APP"))) {
    const command = `curl -X POST -H "Authorization: Bearer $WHATSAPP_ACCESS_TOKEN" ${api.url}/${edge}`;
    health.fail(
      "subscription",
      "down",
      `The app is not subscribed to this number's account, so no real message arrives. Run: ${command}`,
    );
    return false;
  }
  if (block) {
    const reason = [block.error_description, block.possible_solution].filter(Boolean).join(" ");
    health.fail("account", "degraded", `Meta blocks this number's messages (${block.error_code}). ${reason}`);
  }
  health.recover("subscription", ...(block ? [] : ["account"]));
  return !block;
}
