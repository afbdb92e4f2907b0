import assert from "node:assert/strict";
import type { Decision, Grant, GrantStore } from "./store/grant-store.ts";

export interface GrantStoreCheck {
  readonly name: string;
  /** Give it an empty store. It rejects if the store breaks the contract. */
  run(store: GrantStore): Promise<void>;
}

const personal: Grant = { server: "slack", user: "U1", action: "jira__get_issue" };
const inGroup: Grant = { ...personal, conversation: "slack:hooman/channel:C1" };

const withoutId = ({ id: _, ...rest }: { id: number }): object => rest;

function decision(at: number, message: number): Decision {
  const asked = { conversation: "c", requester: "slack:U1", action: "shop__buy" };
  return { at, message, ...asked, input: `{"text":"it's 100% \\"𝒳\\""}`, allowed: at % 2 === 0, by: "grant" };
}

/**
 * What every {@link GrantStore} must do, for any test runner.
 *
 * @example
 * for (const { name, run } of grantStoreChecks) test(name, () => run(new MyStore()));
 */
export const grantStoreChecks: readonly GrantStoreCheck[] = [
  {
    name: "a grant holds for exactly its server, user, conversation and action",
    async run(store) {
      await store.addGrant(inGroup, 1);
      assert.equal(await store.useGrant(inGroup, 2), true);
      const changes = [{ server: "jira" }, { user: "u1" }, { user: "" }, { conversation: "other" }];
      const actions = ["jira__get_issues", "jira__get_%", "jira__get_*", "JIRA__GET_ISSUE"];
      const near = [...changes, ...actions.map((action) => ({ action }))];
      for (const other of [personal, ...near.map((change) => ({ ...inGroup, ...change }))]) {
        assert.equal(await store.useGrant(other, 2), false, `it also held for ${JSON.stringify(other)}`);
      }
    },
  },
  {
    name: "a grant from a private chat holds in no group",
    async run(store) {
      await store.addGrant(personal, 1);
      assert.deepEqual([await store.useGrant(personal, 2), await store.useGrant(inGroup, 2)], [true, false]);
      assert.equal((await store.listGrants())[0]?.conversation, undefined);
    },
  },
  {
    name: "adding a grant twice keeps one",
    async run(store) {
      await Promise.all([personal, personal, inGroup, inGroup].map((grant) => store.addGrant(grant, 1)));
      assert.equal((await store.listGrants()).length, 2);
    },
  },
  {
    name: "a grant is listed with when it was given and last used",
    async run(store) {
      await store.addGrant(inGroup, 1000);
      await store.useGrant(inGroup, 90_000_000);
      const listed = (await store.listGrants()).map(withoutId);
      assert.deepEqual(listed, [{ ...inGroup, grantedAt: 1000, usedAt: 90_000_000 }]);
    },
  },
  {
    name: "a revoked grant no longer holds, and the others do",
    async run(store) {
      await store.addGrant(personal, 1);
      await store.addGrant(inGroup, 1);
      const id =
        (await store.listGrants()).find((grant) => grant.conversation)?.id ?? assert.fail("not listed");
      assert.deepEqual([await store.revokeGrant(id), await store.revokeGrant(id)], [true, false]);
      assert.deepEqual([await store.useGrant(inGroup, 2), await store.useGrant(personal, 2)], [false, true]);
    },
  },
  {
    name: "decisions come back unchanged, in order and in pages",
    async run(store) {
      const decisions = [1, 2, 3, 4, 5].map((at) => decision(at, 1));
      await store.recordDecisions(decisions.slice(0, 2));
      await store.recordDecisions([]);
      await store.recordDecisions(decisions.slice(2));
      const first = await store.listDecisions({ limit: 3 });
      const second = await store.listDecisions({ limit: 3, after: first.at(-1)?.id });
      assert.equal(first.length, 3);
      assert.deepEqual([...first, ...second].map(withoutId), decisions);
      const newestFirst = await store.listDecisions({ limit: 2, before: second.at(-1)?.id });
      assert.deepEqual(newestFirst.map(withoutId), [decisions[3], decisions[2]]);
    },
  },
  {
    name: "decisions can be narrowed to a message or a time",
    async run(store) {
      await store.recordDecisions([decision(10, 1), decision(20, 2), decision(30, 1)]);
      const times = async (query: { since?: number; message?: number }): Promise<number[]> =>
        (await store.listDecisions({ ...query, limit: 10 })).map(({ at }) => at);
      assert.deepEqual(await times({ message: 1 }), [10, 30]);
      assert.deepEqual(await times({ since: 20 }), [20, 30]);
      assert.deepEqual(await times({ since: 20, message: 1 }), [30]);
    },
  },
];
