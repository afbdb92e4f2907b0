// The least that runs prompts on a schedule: `add_job` gives croner a job that sends an event. It stores nothing.
import { createInterface } from "node:readline";
import { Cron } from "croner";

const result = { serverInfo: { name: "bare-cron", version: "1" }, capabilities: {}, content: [] };
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));

function addJob(session, { schedule, timezone, prompt: content }) {
  const event = { method: "notifications/hooman/channel", params: { content, meta: { session } } };
  new Cron(schedule, { timezone, unref: true }, () => send(event));
}

createInterface(process.stdin).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === "tools/call") addJob(String(id), params.arguments);
  if (id !== undefined) send({ id, result: { ...result, protocolVersion: params.protocolVersion } });
});
