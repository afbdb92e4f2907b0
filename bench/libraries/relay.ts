import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { join } from "node:path";
import type { Inquiry } from "@hooman/channel-protocol";
import { Relay, type Turn } from "@hooman/relay";
import { openSqliteStore } from "@hooman/store-sqlite";
import { onTestFinished } from "vitest";
import type { Home } from "../../apps/cli/test/harness/index.ts";
import { eventIn } from "../in-process.ts";
import { repeat, times } from "../measure.ts";
import type { Pair } from "./pair.ts";
import { plainTable } from "./plain-table.ts";

const RULES = times(20, (n) => `shop__read${n}_*`);

const turn: Turn = {
  message: 1,
  conversation: "one",
  origin: eventIn("one").origin,
  private: true,
  cause: "person",
  route: {},
  signal: new AbortController().signal,
  awaitPerson: (wait) => wait(turn.signal),
  attach() {},
  noteSent() {},
};

/** A chat in which the requester allows each call once, at once. */
class Obliging extends EventEmitter {
  #lastId = 0;
  supports = () => true;
  takesReturns = () => false;
  chatPost = () => undefined;
  newInquiryId = () => String(++this.#lastId);
  resolve() {}
  inquire({ id, origin: { server, user } }: Inquiry): void {
    this.emit("response", { server, id, user, kind: "approval", behavior: "allow_once" });
  }
}

function callOf(tool: string, order: number) {
  return { name: `shop__${tool}`, server: "shop", tool, arguments: { order, note: "Leave it at the door." } };
}

/** Has a relay decide so many calls of `tool`, and ends once the last decision is on disk. */
function deciding({ path }: Home, tool: string): (size: number) => Promise<void> {
  const store = openSqliteStore(join(path, "hooman.db"));
  const permissions = { servers: ["chat", "shop"], allow: RULES };
  onTestFinished(() => store.close());
  let recorded = 0;
  return async (size) => {
    const relay = new Relay({ channels: new Obliging(), store, permissions, turnOf: () => turn });
    await repeat(size, async (n) =>
      assert((await relay.decide("one", callOf(tool, n), turn.signal)).allowed),
    );
    await relay.close();
    recorded += size;
    assert.equal((await store.listDecisions({ after: recorded - 1, limit: 2 })).length, 1);
  };
}

export function rules(home: Home): Pair {
  const patterns = RULES.map((rule) => new RegExp(`^${rule.replace("*", ".*")}$`));
  const insert = plainTable(home);
  return {
    feature:
      "`relay`: N calls allowed by the last of 20 rules and recorded, against 20 regular expressions and one transaction",
    size: 1000,
    ours: deciding(home, "read19_order"),
    baseline(size) {
      const calls = times(size, (n) => callOf("read19_order", n));
      assert(calls.every(({ name }) => patterns.some((pattern) => pattern.test(name))));
      insert(calls);
    },
  };
}

export function approvals(home: Home): Pair {
  const insert = plainTable(home);
  return {
    feature: "`relay`: N calls approved by a person and recorded, against one synced insert each",
    size: 100,
    ours: deciding(home, "buy"),
    baseline: (size) => times(size, (n) => insert([callOf("buy", n)])),
  };
}
