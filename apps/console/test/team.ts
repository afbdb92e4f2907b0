// A team's daemon in the middle of a working day, all of it made up.
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import {
  FakeAgent,
  FakeChannel,
  forever,
  rpcError,
  startHome,
  waitFor,
} from "../../cli/test/harness/index.ts";

const DAY = 86_400_000;
const RETRY = `export async function charge(order: Order): Promise<Receipt> {
  const card = await cards.of(order.customer);
  const receipt = await gateway.charge(card, order.total);
  await orders.markPaid(order.id, receipt);
  return receipt;
}
`;
const REPORT = `The nightly build failed in **payments**, and the cause is a new test.

| Job | Result | Time |
| --- | --- | --- |
| lint | passed | 41 s |
| payments | failed | 3 min |

\`refund.test.ts\` expects the clock to be in UTC:

\`\`\`ts
expect(refund.day).toBe("2027-01-01");
\`\`\`

Setting \`TZ=UTC\` in the workflow fixes it. Shall I open a pull request?`;

const SCRIPTS = {
  "Why did the nightly build fail?": async (turn) => {
    for (const title of ["Read .github/workflows/nightly.yml", "gh run view 8841 --log-failed"])
      turn.update({ sessionUpdate: "tool_call", toolCallId: title, title, status: "in_progress" });
    await turn.permit("gh run view 8841 --log-failed");
    return REPORT;
  },
  "Clear out the old uploads": async (turn) =>
    (await turn.permit("rm -rf /srv/uploads")) ? "Done." : "I may not delete those.",
  "Customers are charged twice when the gateway times out": async (turn) => {
    const newText = RETRY.replace(
      "gateway.charge(card, order.total)",
      "gateway.charge(card, order.total, {\n    idempotencyKey: order.id,\n  })",
    );
    const diff = { type: "diff", path: "/srv/shop/src/charge.ts", oldText: RETRY, newText };
    return (await turn.permit({ kind: "edit", title: "Edit charge.ts", content: [diff] }))
      ? "Fixed."
      : "Left alone.";
  },
  "Roll the API back to the last release": async (turn) =>
    (await turn.permit("kubectl rollout undo deployment/api -n production")) ? "Rolled back." : "Left alone.",
  "Book a room for the design review": async (turn) =>
    (
      await turn.call("ask_user", {
        question: "Which day suits the design review?",
        options: ["Tuesday", "Thursday"],
      })
    ).text,
  "Summarise this week's support tickets": (turn) => {
    turn.say(
      "There were 42 tickets this week, down from 57. Most are about the new invoice layout, and three",
    );
    return forever();
  },
  "Translate the contract into German": () => {
    throw rpcError(-32602, "The file is password-protected.");
  },
};

export async function startTeam() {
  const agent = new FakeAgent(async (turn) => {
    await turn.tools();
    turn.update({
      sessionUpdate: "usage_update",
      used: 19_020,
      size: 200_000,
      cost: { amount: 0.14, currency: "USD" },
    });
    turn.usage = { inputTokens: 18_400, outputTokens: 620, totalTokens: 19_020 };
    return SCRIPTS[turn.content]?.(turn) ?? "Two meetings: the design review at 10:00, and lunch with Ana.";
  });
  const slack = new FakeChannel();
  const telegram = pairingChannel();
  const home = await startHome({
    agent,
    servers: { slack, telegram, cron: { channel: "cron" } },
    config: {
      sandbox: false,
      daemon: { sessions: { max: 12 } },
      permissions: {
        operators: ["slack:ana"],
        allow: ["agent:execute(gh run view 8841 --log-failed)"],
        deny: ["agent:execute(rm *)"],
      },
      budgets: [{ per: "user", window: "month", usd: 40 }],
    },
  });
  seedSpending(home);
  await telegram.exchange("What is on my calendar today?", {
    user: "48151623",
    session: "48151623",
    private: true,
  });
  await slack.exchange("Why did the nightly build fail?", { user: "ben", session: "builds" });
  await slack.exchange("Clear out the old uploads", { user: "chloe", session: "ops" });
  await slack.exchange("Translate the contract into German", { user: "chloe", session: "legal" });
  slack.say("Customers are charged twice when the gateway times out", { user: "ben", session: "payments" });
  await waitFor(() => slack.approvals.length === 1);
  slack.say("Roll the API back to the last release", { user: "ana", session: "incidents" });
  slack.say("Book a room for the design review", { user: "ana", session: "design" });
  slack.say("Summarise this week's support tickets", { user: "chloe", session: "support" });
  await waitFor(() => slack.approvals.length === 2 && slack.questions.length === 1);
  for (const job of [
    ["0 8 * * 1-5", "Summarise the night's alerts"],
    ["0 17 * * 5", "Draft the weekly changelog"],
  ]) {
    const { code, errors } = await home.run("jobs", "add", ...job);
    if (code !== 0) throw new Error(errors);
  }
  return { home, slack, telegram, agent };
}

function pairingChannel() {
  const channel = new FakeChannel({ features: ["ack", "reply", "permission", "ask", "pair"] });
  let pending = [{ user: "90210", name: "Dara Okafor", code: "K7Q2MX", expires_at: Date.now() + 3_600_000 }];
  let paired = [{ user: "48151623", name: "Ana Silva" }];
  channel.handlers["hooman/channel/pair"] = ({ action, code, user }) => {
    if (action === "revoke") paired = paired.filter((one) => one.user !== user);
    if (action === "approve") {
      paired.push(...pending.filter((one) => one.code === code));
      pending = pending.filter((one) => one.code !== code);
    }
    return { pending, paired };
  };
  return channel;
}

export function openStore(home) {
  return new DatabaseSync(join(home.path, "state/hooman.db"), { timeout: 30_000 });
}

function seedSpending(home) {
  using store = openStore(home);
  const add = store.prepare("INSERT OR IGNORE INTO spending VALUES (?, ?, ?, ?, ?, ?, ?)");
  const today = Date.now() - (Date.now() % DAY);
  const spenders = [
    ["slack:ana", "engineering"],
    ["slack:ben", "builds"],
    ["slack:chloe", "support"],
  ];
  for (let ago = 0; ago < 30; ago++) {
    for (const [index, [user, route]] of spenders.entries()) {
      const turns = Math.round((ago % 7 > 4 ? 9 : 60 + ((ago * 37) % 41)) / (index + 1));
      for (const account of [
        ["user", user],
        ["route", route],
      ])
        add.run(...account, today - ago * DAY, turns, turns * 21_000, turns * 700, turns * 0.11);
    }
  }
}
