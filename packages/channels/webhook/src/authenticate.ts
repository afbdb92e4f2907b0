import { createHash, randomUUID } from "node:crypto";
import { type HttpRequest, hasValidHmac, sameSecret } from "@hooman/channel-protocol/server";
import { Webhook, WebhookVerificationError } from "standardwebhooks";

export interface Delivery {
  /** The same for each retry. */
  readonly id: string;
  /** The sender named no delivery, so a later one with the same body has this id too. */
  readonly bodyOnly?: boolean;
}

export type Authentication = Delivery | { readonly refusal: string };

const DELIVERY_HEADERS = ["idempotency-key", "x-github-delivery", "x-atlassian-webhook-identifier"];

/** Checks that the sender knows the secret, in whichever of the three ways its headers show. */
export function authenticate(secret: string, request: HttpRequest): Authentication {
  const { headers, body } = request;
  if (headers["webhook-signature"]) return standardWebhook(secret, request);
  const delivery = DELIVERY_HEADERS.map((name) => headers[name]).find(Boolean);
  const signature = headers["x-hub-signature-256"] ?? headers["x-hub-signature"];
  if (signature) {
    if (!hasValidHmac(secret, body, signature))
      return { refusal: "The signature does not match the body and the hook's secret." };
    // The header is not signed, yet only it tells a second event with the same body from a retry.
    return { id: digest(String(delivery ?? ""), body), bodyOnly: !delivery };
  }
  const token = /^bearer +(.+)$/i.exec(headers.authorization ?? "")?.[1];
  if (!token)
    return { refusal: "Send a Standard Webhooks signature, X-Hub-Signature-256, or Authorization: Bearer." };
  if (!sameSecret(token, secret)) return { refusal: "The bearer token is not the hook's secret." };
  // Without a key, two calls with the same body may well be two things that happened.
  return { id: delivery ? digest(String(delivery)) : randomUUID() };
}

function standardWebhook(secret: string, { headers, body }: HttpRequest): Authentication {
  try {
    new Webhook(secret).verify(body, headers as Record<string, string>, { jsonParse: false });
    return { id: digest(String(headers["webhook-id"])) };
  } catch (error) {
    const reason =
      error instanceof WebhookVerificationError ? error.message : "The hook's secret is not base64";
    return { refusal: `The Standard Webhooks signature is not valid. ${reason}.` };
  }
}

function digest(key: string, body: Uint8Array | string = ""): string {
  return createHash("sha256").update(`${key}\n`).update(body).digest("base64url");
}
