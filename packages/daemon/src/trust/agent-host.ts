import { existsSync } from "node:fs";
import type { AgentHost, Equipment } from "@hooman/acp-supervisor";
import { type Config, privatePaths } from "@hooman/config";
import { type AgentAction, HoomanError, messageOf, type SessionRequest } from "@hooman/core";
import type { Directories } from "@hooman/relay";
import { isWithin, type SandboxSettings, type Workspace } from "@hooman/workspace";
import { skillsOf } from "../wiring/builtin-settings.ts";
import type { Libraries } from "../wiring/libraries.ts";
import { outgoingOf, PUBLISH_BRANCH } from "../wiring/settings.ts";
import { leanToolsFor, prepareResults } from "./lean-tools.ts";
import { sandboxSettings } from "./sandbox-settings.ts";
import type { SessionTerms } from "./trust.ts";

/** How long after the daemon's start a session waits for the tools of a server that it has never seen. */
const FIRST_LIST_MS = 5000;
/** A check by `doctor` or `init` names no placement. */
const ON_THE_HOST: SessionTerms = { where: "host", by: "operators", off: [] };
const FOLLOWS_HEAD =
  "It is at the pull request's head, `pull/head`. When that moves, your work is rebased onto it.";
const NOT_AT_HEAD = "It does not hold the pull request's code, which is checked out only in a sandbox.";

/** Gives each session its workspace, its tools and its limits, and takes its requests to the relay. */
export function agentHost(libraries: () => Libraries): AgentHost {
  const firstList = AbortSignal.timeout(FIRST_LIST_MS);

  async function equip(request: SessionRequest): Promise<Equipment> {
    const { pool, proxy, trust, cluster, moving, config } = libraries();
    const { conversation, tools, placement } = request;
    const terms: SessionTerms = placement === undefined ? ON_THE_HOST : JSON.parse(placement);
    if (!firstList.aborted) await pool.whenListed(firstList);
    // Another daemon may have seen this agent act unasked. That counts here from the next turn on.
    if (cluster) await trust.unasked.load();
    const arrival = await moving?.arrive(conversation);
    const workspace = await openWorkspace(libraries(), request, terms, arrival?.settings);
    const results = await prepareResults(workspace, request, terms).catch((error: unknown) => {
      workspace.release();
      throw error;
    });
    const off = terms.where === "proxy-only" ? "all" : "off" in terms ? terms.off : undefined;
    const lean = leanToolsFor(config().agents[request.agent] ?? {}, { off }, results);
    const entry = proxy.open(conversation, {
      ...lean,
      tools,
      hides: ({ server, tool }) => !workspace.checkout && server === undefined && tool === PUBLISH_BRANCH,
    });
    const instructions = [
      config().instructions,
      describe(workspace, terms),
      arrival?.instructions,
      proxy.instructions(tools),
    ];
    return {
      directory: workspace.directory,
      cwd: workspace.cwd,
      sandbox: workspace.sandbox,
      off,
      memory: terms.memory,
      proxy: entry,
      results: lean.results && results,
      instructions: instructions.filter(Boolean).join("\n\n"),
      onUnasked: (action) => noteUnasked(libraries(), request, terms, action),
      release() {
        entry.close();
        workspace.release();
      },
    };
  }

  return {
    equip,
    async permit(conversation, action, signal) {
      const { proxy, relay } = libraries();
      // The proxy decides the call that such a tool makes, and only there can a person see what that is.
      const isLean = action.proxied?.namedBy === "field" && proxy.isLeanTool(action.proxied.name);
      return isLean || relay.permit(conversation, action, signal);
    },
    ask: (conversation, question, signal) => libraries().relay.ask(conversation, question, signal),
  };
}

/** Where `send_file` may take a file from: only what the session itself can see. */
export function sendableFrom(workspace: Workspace | undefined, config: Config): Directories {
  if (!workspace) throw new Error("The conversation's session is not open.");
  const { paths } = config;
  const cwd = workspace.shared ?? (workspace.sandbox ? undefined : workspace.checkout?.path);
  // A `cwd` may be a folder of the home, as a checkout is. What lies around it is out of reach anyway.
  const closed = privatePaths(paths).filter((path) => path !== paths.home && !(cwd && isWithin(cwd, path)));
  return {
    private: workspace.own,
    base: workspace.cwd,
    cwd,
    closed: workspace.sandbox?.hidden ?? closed,
    locate: (path) => workspace.sandbox?.seenOutside?.(path) ?? path,
    outgoing: outgoingOf(paths),
  };
}

async function openWorkspace(
  { workspaces, config }: Libraries,
  { conversation, agent, began }: SessionRequest,
  terms: SessionTerms,
  ofMove: SandboxSettings | undefined,
): Promise<Workspace> {
  const { project } = terms;
  const { cwd: ofAgent, preset } = config().agents[agent] ?? {};
  const cwd = project === undefined ? ofAgent : config().projects[project];
  if (terms.where === "host") {
    if (project === undefined || cwd === undefined) return workspaces.open(conversation, began ?? cwd);
    return workspaces.openProject(conversation, project, cwd).catch(unavailable("The project's checkout"));
  }
  if (terms.where !== "sandbox") return workspaces.open(conversation);
  // The scripts of a skill run in the sandbox.
  const skills = preset === "builtin" ? [skillsOf(config())].filter(existsSync) : [];
  const options = { ...terms.options, read: [...(terms.options.read ?? []), ...skills] };
  const settings = {
    ...sandboxSettings(config(), options),
    ...ofMove,
    owner: terms.owner,
    project,
    head: terms.head,
    lane: terms.lane,
    leavesFiles: terms.leavesFiles,
  };
  return workspaces.openSandboxed(conversation, cwd, settings).catch(unavailable("The sandbox"));
}

/** No message is at fault, so messages wait for the fix. */
function unavailable(what: string): (cause: unknown) => never {
  return (cause) => {
    throw new HoomanError("unavailable", `${what} cannot be set up. ${messageOf(cause)}`, { cause });
  };
}

function noteUnasked(
  { router, relay, trust, config }: Libraries,
  { conversation, agent }: SessionRequest,
  terms: SessionTerms,
  action: AgentAction,
): "allow" | "cancel" {
  relay.noteUnasked(conversation, action);
  const entry = config().agents[agent];
  const role = router.turnOf(conversation)?.role ?? "operator";
  if (!entry || role === "operator" || terms.where !== "host" || terms.by !== "no preset") return "allow";
  // A store that fails shows in the status, and this daemon remembers either way.
  trust.unasked.add(entry).catch(() => {});
  return "cancel";
}

/** What an agent would otherwise spend steps on finding out. */
function describe(
  { sandbox, directory, shared, checkout }: Workspace,
  { lacksHead }: SessionTerms,
): string | undefined {
  const ofCheckout =
    checkout &&
    `The working directory is this conversation's own git clone. Publish with ${PUBLISH_BRANCH}, not git push.`;
  if (!sandbox) return ofCheckout && lacksHead ? `${ofCheckout} ${NOT_AT_HEAD}` : ofCheckout;
  const isReadOnly = shared !== undefined && !sandbox.writable.includes(shared);
  const sentences = [
    "You work in a sandbox. Reaching a new host on the internet may wait for a person's approval.",
    ofCheckout,
    checkout?.followsHead && FOLLOWS_HEAD,
    checkout?.setAside &&
      `Work of yours that did not fit on the new head is on the branch ${checkout.setAside}.`,
    isReadOnly && `The working directory may be read-only. Write your files in ${directory}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
