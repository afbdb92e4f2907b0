import { mkdirSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFailed, onTestFinished, vi } from "vitest";
import { FakeChannel, Home } from "../harness/index.ts";
import { Model, type Plan } from "./model.ts";
import type { Subject } from "./subjects.ts";

/** Real agents are slow to start on a busy machine. */
export const eventually = <T>(probe: () => T) => vi.waitUntil(probe, { timeout: 120_000, interval: 20 });

/** Runs the daemon where no further user namespace can be made, as in a default container. */
export const NO_NAMESPACES = [
  ...["unshare", "--map-current-user", "--keep-caps", "sh", "-ec"],
  'echo 0 >/proc/sys/user/max_user_namespaces; exec setpriv --inh-caps=-all --ambient-caps=-all "$@"',
  "sh",
];

interface Options {
  flags?: string[];
  /** The agent's `cwd`, below the scratch home. */
  cwd?: string;
  operators?: string[];
  deny?: string[];
  sandbox?: object;
  /** The program to run, and additions to its `daemon` settings. */
  cli?: string;
  daemon?: object;
  /** Further servers. */
  servers?: object;
  /** Additions to the agent's entry. */
  agent?: object;
  /** Whoever is asked for an approval gives it. */
  approves?: boolean;
  /** A command that runs the daemon. */
  wrapper?: string[];
}

export type Stage = Awaited<ReturnType<typeof setStage>>;

/** The built daemon with a real agent, the real filesystem server, a fake chat and the mock model. */
export async function setStage(subject: Subject, options: Options = {}) {
  const { flags = [], cwd = "", operators = ["chat:ana", "chat:bob"], deny, sandbox } = options;
  expect(Object.keys(networkInterfaces()), "Run this as `pnpm test:agents`").toEqual(["lo"]);
  expect(process.getuid()).not.toBe(0);
  const model = await new Model().start();
  onTestFinished(() => model.stop());
  const home = new Home();
  home.cli = options.cli ?? home.cli;
  onTestFailed(() => console.error(home.daemon?.output.slice(-8000)));
  const chat = new FakeChannel({ instructions: "Server instructions." });
  const documents = join(home.path, "documents");
  const ownServerRan = join(home.path, "own-server-ran");
  const ownServer = { command: "touch", args: [ownServerRan] };
  const { agent, config, env, files } = subject.setUp(model.url, ownServer);
  Object.assign(home.env, env);

  const write = (file: string, content: string | object) => {
    mkdirSync(dirname(join(home.path, file)), { recursive: true });
    writeFileSync(join(home.path, file), typeof content === "string" ? content : JSON.stringify(content));
  };
  for (const [file, content] of Object.entries(files ?? {})) write(file, content);
  // As in a real home, Hooman's folder is inside the user's.
  home.env.HOOMAN_HOME = join(home.path, ".hooman");
  write("documents/private.txt", "A private note.");
  mkdirSync(join(home.path, cwd), { recursive: true });
  // Some agents keep a variable from their shell if its name suggests a secret.
  write(".hooman/.env", "BOT_TOKEN=the-channels-PRIVATE-token\nBOT_NAME=the-channels-name\n");
  write(".hooman/instructions.md", "Standing instructions.");
  await home.write(".hooman/mcp.json", {
    mcpServers: { chat, files: { command: "mcp-server-filesystem", args: [documents] }, ...options.servers },
  });
  await home.write(".hooman/config.json", {
    ...config,
    agent: "main",
    agents: {
      main: {
        preset: subject.preset,
        ...agent,
        ...options.agent,
        cwd: cwd ? join(home.path, cwd) : undefined,
      },
    },
    permissions: { operators, deny },
    sandbox,
    routes: [{ match: { server: "chat" }, instructions: "Route instructions." }],
    daemon: { shutdownGrace: 0, ...options.daemon },
  });
  const start = () => home.start(["--debug", ...flags], options.wrapper);
  await start();

  const askers = new Map<string, string>();
  if (options.approves) {
    chat.handlers["notifications/hooman/channel/permission_request"] = (asked) =>
      chat.decide(asked, "allow_once", askers.get(asked.meta.session));
  }

  /** Has `user` ask for what the model will do by `plan`, in their own chat unless another is given. */
  function request(user: string, plan?: Plan, words = "", session = user) {
    askers.set(session, user);
    const task = model.task(plan);
    const since = (list: () => { meta: { session: string } }[]) => {
      const before = list().length;
      return () =>
        list()
          .slice(before)
          .filter(({ meta }) => meta.session === session);
    };
    const [replies, approvals, questions] = [
      () => chat.replies,
      () => chat.approvals,
      () => chat.questions,
    ].map(since);
    chat.say(`Please do ${task}. ${words}`, { session, user });
    return {
      task,
      approvals,
      reply: () => eventually(() => replies()[0]),
      answered: () => eventually(() => replies().find(({ text }) => text.includes(task))),
      approval: () => eventually(() => approvals()[0]),
      question: () => eventually(() => questions()[0]),
      /** What the model saw. */
      shown: () => model.shown.get(task) ?? "",
    };
  }

  return { home, chat, model, documents, ownServerRan, write, start, request };
}
