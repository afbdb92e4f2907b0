import { generateKeyPairSync } from "node:crypto";
import dns2 from "dns2";
import { onTestFinished } from "vitest";

const { Packet } = dns2;
const [SERVFAIL, NXDOMAIN] = [2, 3];

export const KEY = generateKeyPairSync("rsa", {
  modulusLength: 1024,
  publicKeyEncoding: { type: "spki", format: "der" },
  privateKeyEncoding: { type: "pkcs8", format: "pem" },
});

/** A DNS server on loopback. Every domain has `KEY` under the selector `test`. */
export class FakeDns {
  /** TXT records. */
  readonly records = new Map<string, string>();
  readonly questions: string[] = [];
  /** The names for which it fails. */
  failing: RegExp | undefined;
  beforeAnswer: (() => Promise<void>) | undefined;
  address = "";

  async start() {
    const server = dns2.createUDPServer(async (request, send) => {
      await this.beforeAnswer?.();
      const response = Packet.createResponseFromRequest(request);
      const [{ name }] = request.questions;
      this.questions.push(name);
      const key = `v=DKIM1; k=rsa; p=${KEY.publicKey.toString("base64")}`;
      const data = name.startsWith("test._domainkey.") ? key : this.records.get(name);
      response.header.ra = 1;
      if (this.failing?.test(name)) response.header.rcode = SERVFAIL;
      else if (!data) response.header.rcode = NXDOMAIN;
      else response.answers.push({ name, type: Packet.TYPE.TXT, class: Packet.CLASS.IN, ttl: 0, data });
      send(response);
    });
    await server.listen(0, "127.0.0.1");
    this.address = `127.0.0.1:${server.address().port}`;
    onTestFinished(() => void server.close());
    return this;
  }
}
