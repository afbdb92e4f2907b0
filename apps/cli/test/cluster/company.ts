import { join } from "node:path";
import { connect } from "@hooman/daemon/client";
import { query } from "../../../../packages/cluster/test/postgres.ts";
import { FakeAgent, FakeChannel, waitFor } from "../harness/index.ts";
import { Nodes } from "./nodes.ts";

/** The API of a home's daemon, as the console uses it. */
export const apiOf = (home) => connect(join(home.path, "state/control.sock"));

/** Nodes with one slot each and the channel `chat`, so that a test can have a turn running on every one. */
export async function company(url, names, { servers, config } = {}) {
  const chat = new FakeChannel();
  const scripts = new Map();
  const agent = new FakeAgent((turn) => scripts.get(turn.content)?.(turn) ?? `re: ${turn.content}`);
  const nodes = await Nodes.on(url, {
    servers: { chat, ...servers },
    agent,
    config: { ...config, daemon: { sessions: { max: 1 } } },
  });
  for (const name of names) await nodes.start(name);
  await nodes.holder(chat);

  const from = (user, session = user) => ({ user, session, private: session === user });
  /** Starts a turn that runs until its `end` is called. It has the `home` that it runs in. */
  async function hold(content, user, session) {
    const { promise, resolve: end } = Promise.withResolvers();
    scripts.set(content, () => promise);
    chat.say(content, from(user, session));
    const turn = await waitFor(() => agent.turnsOf(content)[0]);
    return Object.assign(turn, { end, home: nodes.of(turn.connection) });
  }
  const say = async (content, user, session) => (await chat.exchange(content, from(user, session))).text;
  return { nodes, chat, agent, scripts, hold, say };
}

/** Bytes count too, which a row's text shows in hexadecimal. */
export async function tablesHolding(url, word) {
  const found = [];
  const all = "SELECT schemaname, tablename FROM pg_tables WHERE schemaname LIKE 'hooman%'";
  const hex = Buffer.from(word).toString("hex");
  for (const { schemaname, tablename } of await query(url, all)) {
    const holds = `SELECT FROM ${schemaname}.${tablename} AS one WHERE one::text ~ '${word}|${hex}'`;
    if ((await query(url, holds)).length > 0) found.push(tablename);
  }
  return found;
}
