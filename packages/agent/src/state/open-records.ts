import type { AgentConnection, AgentContext, ClientCapabilities } from "@agentclientprotocol/sdk";
import type { Records } from "@hooman/core";

/** Whether the client keeps the agent's state in its own store, as the daemon does. */
export function offersState(capabilities: ClientCapabilities | undefined): boolean {
  return capabilities?._meta?.["hooman/state"] === true;
}

/** The client's records if it offers them, else those in `file`, which close with the connection. */
export async function openRecords(
  connection: AgentConnection,
  capabilities: ClientCapabilities | undefined,
  file: string,
): Promise<Records> {
  if (offersState(capabilities)) return clientRecords(connection.client);
  const { diskRecords } = await import("@hooman/channel-protocol/disk-records");
  const records = diskRecords(file);
  connection.signal.addEventListener("abort", records.close);
  return records;
}

function clientRecords(client: AgentContext): Records {
  return {
    async get(key) {
      return (await client.request<{ value?: unknown }>("_hooman/state/get", { key })).value;
    },
    async list(prefix, page) {
      return (
        await client.request<{ records: [string, unknown][] }>("_hooman/state/list", { prefix, ...page })
      ).records;
    },
    async write(changes) {
      await client.request("_hooman/state/write", { changes });
    },
  };
}
