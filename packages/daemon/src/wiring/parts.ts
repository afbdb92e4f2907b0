import { AcpSupervisor } from "@hooman/acp-supervisor";
import { ChannelHost, HOST_CAPABILITIES } from "@hooman/channel-host";
import type { Config } from "@hooman/config";
import { defaultAttachmentRoots } from "@hooman/config";
import { LocalChannel } from "@hooman/control";
import type { AgentRuntime } from "@hooman/core";
import { McpPool } from "@hooman/mcp-pool";
import { Relay } from "@hooman/relay";
import { Router, type Turn } from "@hooman/router";
import { ToolProxy } from "@hooman/tool-proxy";
import { memoryTools } from "@hooman/toolbox/memory";
import { Workspaces } from "@hooman/workspace";
import { History } from "../history/history.ts";
import { notesFor } from "../history/notes.ts";
import { notingPost } from "../history/posts.ts";
import { historySearch } from "../history/search-tool.ts";
import { asCaller } from "../identity/as-caller.ts";
import { LoginCommands } from "../identity/login-commands.ts";
import { Logins } from "../identity/logins.ts";
import { jobsCommand } from "../jobs/command.ts";
import { Refusals } from "../monitoring/refusals.ts";
import type { DaemonOptions } from "../options.ts";
import { Blocklist } from "../people/blocklist.ts";
import { memoryScopes } from "../people/memory-scopes.ts";
import { peopleIn } from "../people/people.ts";
import { defaultProgram, type Program } from "../program/locate.ts";
import { diffCommand } from "../projects/diff.ts";
import { publishBranchTool } from "../projects/publish-branch.ts";
import { claimSession, sessionsOnHost } from "../sessions/host-sessions.ts";
import { receive } from "../sessions/join.ts";
import { retryCommand } from "../sessions/retry.ts";
import type { Storage } from "../storage/storage.ts";
import { agentHost, sendableFrom } from "../trust/agent-host.ts";
import { Trust } from "../trust/trust.ts";
import { AgentIdentities } from "./agent-identities.ts";
import { agentEntries, serverEntries } from "./entries.ts";
import type { Libraries } from "./libraries.ts";
import { checkConfig, permissions, routerSettings, uploadsOf } from "./settings.ts";

export interface Parts extends Libraries {
  readonly refusals: Refusals;
  readonly program: Program;
  readonly startedAt: number;
  /** Does all that can fail in applying another, and gives the function that puts it in force. */
  prepare(config: Config): () => void;
  /** `listen` runs while the servers start, and before the first turn. */
  start(listen: () => Promise<void>): Promise<void>;
  close(hurry?: AbortSignal): Promise<void>;
}

const LAST_REPLIES_MS = 1000;

/** Plugs the libraries into one another. Nothing is started. A `silent` host sends nothing to any chat. */
export function connectParts(
  options: DaemonOptions,
  { store, memory, logins: personalLogins, node }: Storage,
  silent = false,
): Parts {
  const { channels = [], program = defaultProgram() } = options;
  const { paths, environment: env } = options.config;
  const identity = { name: "hooman", version: program.version };
  let { config } = options;
  let servers = serverEntries(config, program);

  const identities = new AgentIdentities(store, config.agents);
  // A check may be given only some of the servers, and must not set the others' messages aside.
  const knownServers = (): string[] | undefined =>
    silent ? undefined : ["local", ...Object.keys(servers), ...channels.map(({ name }) => name)];

  const ownPool: McpPool = new McpPool({
    servers: node ? {} : servers,
    env,
    stateDirectory: paths.servers,
    personalLogins,
    owner: paths.state,
    clientInfo: identity,
    clientCapabilities: { experimental: HOST_CAPABILITIES },
    onRequest: (server, method, params) => host.serve(server, method, params),
  });
  const openLocal = (): LocalChannel => new LocalChannel({ records: store.records("channel:local") });
  const pool = node?.sharePool(ownPool, servers) ?? ownPool;
  const local = node?.shareLocal(openLocal) ?? openLocal();
  const { cluster, membership } = node ?? {};
  membership?.configure(config, program.version, options);
  const logins = new Logins(
    ownPool,
    () => config,
    async () => membership?.others.announce(),
  );
  const loginCommands = new LoginCommands(logins, () => config);

  const blocklist = new Blocklist(store.records("blocked"), (origin) => peopleIn(config).of(origin));
  const host: ChannelHost = new ChannelHost({
    isBlocked: (sender) => blocklist.has(sender),
    sources: [pool, local, ...channels],
    inbox: { receive: (event) => loginCommands.screen(event, (screened) => receive(libraries, screened)) },
    screen: (response) => loginCommands.screenAnswer(response),
    outbox: silent ? { ...store, nextReplies: async () => [] } : store,
    records: (server) => store.records(`channel:${server}`),
    settings(server) {
      if (server === "local") return { attachmentRoots: [uploadsOf(paths)] };
      const entry = servers[server];
      if (!entry || "url" in entry) return entry;
      const name = pool.list().find((view) => view.name === server)?.serverInfo?.name;
      const known = defaultAttachmentRoots(name, { HOME: env.HOME, ...entry.env });
      return { ...entry, attachmentRoots: [...entry.attachmentRoots, ...known] };
    },
    attachmentDirectory: (event) => workspaces.attachmentsOf(router.conversationOf(event)),
  });
  host.hide(config);

  const trust = new Trust(() => config, store.records("unasked-agents"));
  const workspaces: Workspaces = new Workspaces({
    root: paths.workspaces,
    sandboxes: paths.sandboxes,
    home: paths.home,
    env,
    async permitHost(conversations, { host, port }, signal) {
      // Of one person's conversations in a shared sandbox, the one that is being answered is asked.
      const asked =
        conversations.find((each) => router.turnOf(each)) ??
        conversations.find((each) => router.worksInBackground(each)) ??
        conversations[0] ??
        "";
      return router.attend(asked, () => relay.permitHost(asked, host, port, signal));
    },
  });

  const moving = node?.shareFiles({
    config: () => config,
    isBusy: (conversation): boolean =>
      router.turnOf(conversation) !== undefined || router.worksInBackground(conversation),
  });

  const supervisor: AcpSupervisor = new AcpSupervisor({
    agents: agentEntries(config, program, workspaces),
    env,
    owner: paths.state,
    host: { ...agentHost(() => libraries), records: (agent) => identities.records(agent) },
  });

  const openSession: AgentRuntime["open"] = async (request, signal) =>
    claimSession(libraries, await supervisor.open(request, signal));

  const router: Router = new Router({
    ...routerSettings(config),
    session: options.session,
    // At a terminal each message is a thread, whose name starts with that of the terminal.
    threadOf: ({ server, thread }) => (server === "local" ? thread?.split("/")[0] : thread),
    commands: [
      ...[diffCommand, retryCommand, jobsCommand].map((command) => command(() => libraries)),
      ...loginCommands.list(),
    ],
    sessionsOnHost: (invocation) => sessionsOnHost(libraries, invocation),
    briefing: (turn) => notesFor(turn, memory, libraries),
    isOperator: (person) => relay.isOperator(person),
    place: (turn, operatorsOnly) => trust.place(turn, operatorsOnly),
    store,
    servers: knownServers(),
    runtime: {
      async open(request, signal) {
        await membership?.beforeSession(request.conversation, signal);
        return moving?.open(request, signal, openSession) ?? openSession(request, signal);
      },
      identify: (agent) => identities.identify(agent),
    },
  });
  if (!silent)
    router.on("progress", (progress) => (cluster ? cluster.report(progress) : host.progress(progress)));
  cluster?.on("progress", (progress) => host.progress(progress));

  const relay: Relay<Turn> = new Relay({
    channels: host,
    store,
    permissions: permissions(config, options),
    turnOf: (conversation) => router.turnOf(conversation),
    resolveTool: (name) => proxy.resolve(name),
    placeOf: (turn) => trust.placeOf(turn),
    directories: ({ conversation }) => sendableFrom(workspaces.current(conversation), config),
    returnToken: (turn, server) => router.returns.issue(server, turn),
    onLateAnswer: (message) => host.admit(message),
  });
  const checkRules = (): void => relay.checkRules(pool.list());
  pool.on("connected", checkRules).on("catalogue", checkRules);

  const proxy: ToolProxy = new ToolProxy({
    servers: host.forAgents(pool),
    serverInfo: identity,
    toolNames: config.toolNames,
    ownTools: [
      ...relay.ownTools,
      publishBranchTool(() => libraries),
      historySearch(() => libraries),
      ...memoryTools({
        store: memory,
        scopeOf: (caller) => memoryScopes(peopleIn(config), router.turnOf(caller)),
      }),
    ],
    decide: (conversation, call, signal) =>
      router.attend(conversation, () =>
        asCaller(libraries, conversation, call.server, () =>
          notingPost(relay.decide(conversation, call, signal), conversation, call, libraries),
        ),
      ),
    admit: (conversation, access, signal) =>
      router.attend(conversation, () =>
        asCaller(libraries, conversation, access.server, () => relay.admit(conversation, access, signal)),
      ),
    ask: (conversation, question, signal) => relay.ask(conversation, question, signal),
  });

  function prepare(next: Config): () => void {
    checkConfig(next);
    const [nextServers, agents] = [serverEntries(next, program), agentEntries(next, program, workspaces)];
    return () => {
      [config, servers] = [next, nextServers];
      membership?.configure(config, program.version, options);
      relay.configure(permissions(config, options));
      proxy.configure(config);
      void pool.configure(servers);
      host.hide(config);
      host.refresh();
      checkRules();
      supervisor.configure(agents);
      supervisor.start(config.agent);
      identities.configure(config.agents);
      router.configure({ ...routerSettings(config), servers: knownServers() });
    };
  }

  async function start(listen: () => Promise<void>): Promise<void> {
    identities.configure(config.agents);
    await blocklist.start(cluster !== undefined);
    router.configure({ restoredAt: (await store.records("restore").get("at")) as number | undefined });
    pool.start();
    supervisor.start(config.agent);
    await Promise.all([proxy.listen(config.daemon.mcproxy.port), listen(), trust.unasked.load()]);
    for (const channel of [local, ...channels]) channel.start();
    router.start();
  }

  async function close(hurry?: AbortSignal): Promise<void> {
    cluster?.retire();
    blocklist.close();
    // Channels stay up meanwhile, so that approvals still work and the last answers go out.
    await router.close(config.daemon.shutdownGrace, hurry);
    await Promise.all([
      supervisor.close().then(() => Promise.all([workspaces.close(), moving?.close()])),
      proxy.close(),
      logins.close(),
      relay
        .close()
        .then(() => host.drain(LAST_REPLIES_MS))
        .then(() => pool.close()),
    ]);
    await host.close();
  }

  const libraries: Libraries = {
    pool,
    local,
    host,
    blocklist,
    store,
    history: new History(store),
    memory,
    router,
    trust,
    logins,
    workspaces,
    supervisor,
    proxy,
    relay,
    cluster,
    membership,
    moving,
    config: () => config,
  };
  const refusals = new Refusals(host, router, () => config);
  return {
    ...libraries,
    refusals,
    program,
    startedAt: Date.now(),
    prepare,
    start,
    close,
  };
}
