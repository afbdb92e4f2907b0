/** What a listed name stands for. */
export interface ToolTarget {
  /** The server's key. Absent for the host's own tools. */
  readonly server?: string;
  /** The tool's name as its server knows it. */
  readonly tool: string;
}

/** A call that comes through the tool proxy. */
export interface ToolCall extends ToolTarget {
  /** The name under which the proxy lists the tool. */
  readonly name: string;
  readonly arguments: Record<string, unknown>;
}

/** A use of a server other than a tool call, such as `resources/read` or `prompts/list`. */
export interface Access {
  readonly server: string;
  readonly method: string;
  /** The URI of a resource or the name of a prompt, where the method takes one. */
  readonly target?: string | undefined;
}

/** Something that an agent asks permission to do itself, in one shape whichever agent asks. */
export interface AgentAction {
  /** The ACP tool kind, such as `execute` or `edit`. */
  readonly kind: string;
  /** For display only: a model may have written it. */
  readonly title: string;
  readonly input: unknown;
  /** The command line of an `execute`. */
  readonly command?: string;
  readonly paths: readonly string[];
  readonly diffs: readonly {
    readonly path: string;
    readonly oldText?: string | null;
    readonly newText: string;
  }[];
  /** The agent would do it unasked, and asks only so that deny rules can apply. */
  readonly routine?: boolean;
  /** It is switched off in its session, and will not run whatever the answer is. */
  readonly off?: boolean;
  /** Present if the action is a call to one of the proxy's tools. */
  readonly proxied?: ProxiedCall;
}

export interface ProxiedCall {
  /** As the proxy lists it. */
  readonly name: string;
  readonly arguments?: Record<string, unknown>;
  /** Only a `field` is the agent's own word. A `title` may be the model's, so no rule should trust it. */
  readonly namedBy: "field" | "title";
}

export type Verdict =
  | {
      readonly allowed: true;
      /** Cancels the work when it aborts, as at the end of the caller's turn. */
      readonly signal?: AbortSignal;
      /** Merged into the `_meta` that the server gets. */
      readonly meta?: Record<string, unknown>;
      /** Whose login to use, on a server to which each user has their own. */
      readonly login?: string;
      /** Called before the client gets the result, unless that is an error. */
      onSuccess?(): void;
    }
  /** `reason` is written for the agent. */
  | { readonly allowed: false; readonly reason: string };

/** A tool that the host serves itself. It keeps its bare name, and is decided like any other. */
export interface OwnTool {
  readonly definition: {
    readonly name: string;
    readonly description: string;
    readonly inputSchema: object;
    readonly annotations?: object;
    readonly _meta?: object;
  };
  /** Whatever it throws reaches the model as a tool error. */
  call(
    args: Record<string, unknown>,
    context: { readonly caller: string; readonly signal: AbortSignal },
  ): Promise<{ readonly content: readonly unknown[]; readonly isError?: boolean }>;
}

/** Keys in the `_meta` of a tool call to a channel server, or to a server that is told who calls. */
export const META_KEY = { return: "hooman/return", caller: "hooman/caller" } as const;

/** Who makes a tool call, under `_meta["hooman/caller"]`. */
export interface Caller {
  /** `server:user`. */
  readonly id: string;
  /** Their name and all of their ids, if the host's configuration names them. */
  readonly person?: string;
  readonly ids?: readonly string[];
  readonly groups?: readonly string[];
  readonly operator: boolean;
  /** They are admitted only because their channel admits everybody. */
  readonly guest?: boolean;
  readonly automated?: boolean;
  /** The message came from a one-to-one chat. */
  readonly private?: boolean;
  /** Present only if the message came from the server that is called. */
  readonly origin?: { readonly user?: string; readonly session?: string; readonly thread?: string };
}
