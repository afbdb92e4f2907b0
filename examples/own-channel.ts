// The whole daemon inside another program, with that program's standard input as a channel.
// Type `ana: approval`, and then answer with `ana: yes` or `ana: no`.
import { randomUUID } from "node:crypto";
import { homedir } from "node:os";
import { createInterface } from "node:readline";
import { loadConfig } from "@hooman/config";
import { type ChannelRequest, createDaemon, InProcessChannel } from "@hooman/daemon";

const openRequests = new Map<string, ChannelRequest>();

const desk = new InProcessChannel("desk", {
  onReply: ({ meta, text }) => console.log(`to ${meta.session}: ${text}`),
  onRequest(request) {
    openRequests.set(request.request_id, request);
    const text = request.type === "ask" ? request.question : `${request.description} (yes or no)`;
    console.log(`to ${request.meta.session}: ${text}`);
  },
  onResolved: ({ request_id }) => openRequests.delete(request_id),
});

const config = loadConfig({ env: process.env, userHome: homedir(), hostChannels: [desk.name] });
const daemon = createDaemon({ config, channels: [desk] });
daemon.on("decision", ({ allowed, by }) => console.log(`audit: ${allowed ? "allowed" : "denied"} by ${by}`));
await daemon.start();

for await (const line of createInterface({ input: process.stdin })) {
  const [, user = "me", text = line] = /^(\w+): (.*)/.exec(line) ?? [];
  const request = [...openRequests.values()].find(({ meta }) => meta.session === user);
  if (request?.type === "ask") desk.answer(request, user, { text });
  else if (request) desk.answer(request, user, { option: text === "yes" ? "allow_once" : "deny" });
  else await desk.send({ id: randomUUID(), content: text, private: true, meta: { user, session: user } });
}

await daemon.close();
