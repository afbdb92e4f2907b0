import { PRESETS, sandboxObstacle } from "@hooman/acp-supervisor";
import type { AgentConfig, Config, RouteConfig, ServerConfig } from "@hooman/config";
import { type Head, isOneToOne, personOf, type Records } from "@hooman/core";
import type { Place } from "@hooman/relay";
import { routeName, type SessionPlacement, type Turn } from "@hooman/router";
import { whyNoSandbox } from "@hooman/workspace";
import { peopleIn } from "../people/people.ts";
import { kindsDenied } from "../wiring/settings.ts";
import { type Asker, type Placement, placementOf } from "./placement.ts";
import { UnaskedAgents } from "./unasked-agents.ts";

/** How long a machine is taken to have no sandbox, before it is tried again for a fix that was made meanwhile. */
const RETRY_MS = 5000;

/** What a session is opened under. As JSON it is the key that tells the router when to open it again. */
export type SessionTerms = Placement & {
  /** Set for a sandbox that one person's private conversations share. */
  readonly owner?: string;
  readonly memory?: false;
  readonly project?: string;
  /** The commit to which the project's checkout moves. Only one in a sandbox does. */
  readonly head?: Head;
  /** The message names a head, and the checkout is not there. */
  readonly lacksHead?: true;
  readonly lane?: string;
  /** What another route's session left on the host is not for this one's sandbox. */
  readonly leavesFiles?: true;
  /** Whom the session is open for, where that matters. What one person left running then ends before another's turn. */
  readonly sender?: string;
};

/** Decides where each turn's agent runs, and tells the router and the relay what follows from that. */
export class Trust {
  readonly unasked: UnaskedAgents;
  readonly #config: () => Config;
  readonly #placements = new WeakMap<Turn, Placement>();
  #denied: { readonly config: Config; readonly kinds: Map<unknown, readonly string[]> } | undefined;
  #machine: { readonly why: string | undefined; readonly at: number } | undefined;

  constructor(config: () => Config, records: Records) {
    this.#config = config;
    this.unasked = new UnaskedAgents(records);
  }

  placementOf(name: string, agent: AgentConfig, asker: Asker): Placement {
    const config = this.#config();
    if (this.#denied?.config !== config) this.#denied = { config, kinds: new Map() };
    const { route } = asker;
    const denied = this.#denied.kinds.get(route.permissions) ?? kindsDenied(config, route);
    this.#denied.kinds.set(route.permissions, denied);
    return placementOf(config, [name, agent], asker, {
      denied,
      actsUnasked: this.unasked.has(agent),
      obstacle: () => this.#whyNoSandbox() ?? sandboxObstacle(agent, config.environment),
    });
  }

  /** For the router, as a turn begins. The turn keeps this placement through any edit of the configuration. */
  place(turn: Turn, operatorsOnly: boolean): SessionPlacement {
    const agent = this.#config().agents[turn.agent];
    if (!agent) return {};
    const placement = this.placementOf(turn.agent, agent, {
      role: turn.role,
      route: turn.route as RouteConfig,
      operatorsOnly,
    });
    this.#placements.set(turn, placement);
    if (placement.where === "nowhere") return { key: placement.where, refusal: placement.why };

    const sender = turn.origin.joined ?? { ...turn.origin, private: turn.private };
    const isPersonal = sender.private && turn.role !== "automated" && sender.user !== undefined;
    // A person's conversations may run on two nodes at once, and two copies of one database cannot be merged.
    const mayShare =
      isPersonal && !(this.#config().store.url && agent.preset && PRESETS[agent.preset].importHistory);
    const isShared = placement.where === "sandbox" && placement.options.scope === "user" && mayShare;
    // A custom command may be an agent with a memory. It may also be unable to resume, so its terms must not change
    // when a second person writes.
    const mayBeShared =
      placement.where === "host" &&
      placement.by === "no preset" &&
      !isOneToOne({ origin: sender, private: sender.private });
    const forgets = mayBeShared || (placement.where === "host" && !operatorsOnly);
    const head = turn.project === undefined ? undefined : turn.head;
    const terms: SessionTerms = {
      ...placement,
      owner: isShared ? `person::${peopleIn(this.#config()).of(sender).ids[0]}` : undefined,
      project: turn.project,
      head: placement.where === "sandbox" ? head : undefined,
      lacksHead: head && placement.where !== "sandbox" ? true : undefined,
      memory: forgets ? false : undefined,
      lane: turn.lane,
      leavesFiles: (turn.hasOtherLanes && placement.where === "sandbox") || undefined,
      sender: turn.private ? undefined : senderOf(this.#config(), turn),
    };
    // A guest has no shell anyway, and a ticket's readers cannot change the set-up.
    const tells = placement.where === "proxy-only" && (turn.role === "member" || turn.role === "operator");
    return { key: JSON.stringify(terms), notice: tells ? noShellNotice(placement.why) : undefined };
  }

  /** For the relay, which decides who approves. */
  placeOf(turn: Turn): Place {
    const placement = this.#placements.get(turn);
    if (placement?.where === "sandbox" || placement?.where === "anywhere")
      return { sandboxed: true, ask: placement.options.ask !== false, legacy: false };
    const by = placement?.where === "host" ? placement.by : undefined;
    return {
      sandboxed: false,
      ask: true,
      legacy: by === "setting" || (by === "no preset" && turn.role !== "guest"),
    };
  }

  #whyNoSandbox(): string | undefined {
    const now = performance.now();
    if (!this.#machine || (this.#machine.why !== undefined && now - this.#machine.at > RETRY_MS))
      this.#machine = { why: whyNoSandbox(this.#config().environment), at: now };
    return this.#machine.why;
  }
}

/** Who is behind a turn, as far as the tools can tell people apart: by their logins, or by their route's rules. */
function senderOf({ servers }: Config, { cause, origin, route }: Turn): string | undefined {
  const tellsApart = (entry: ServerConfig): boolean =>
    entry.identify ?? ("url" in entry && entry.oauth?.per === "user");
  if (Object.values(servers).some(tellsApart))
    return JSON.stringify([personOf(origin), cause === "automated"]);
  return "permissions" in route ? routeName(route) : undefined;
}

function noShellNotice(why: string): string {
  return `The agent has no shell or files here, because this conversation needs a sandbox and cannot have one. ${why} If this is your own Hooman, you can instead add yourself to \`permissions.operators\`.`;
}
