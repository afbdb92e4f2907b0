import type { SessionUpdate } from "@agentclientprotocol/sdk";
import type { Sandbox, SandboxFile } from "@hooman/core";

export type Environment = Readonly<Record<string, string | undefined>>;

/** How a session is to run. */
export interface Conditions {
  /** The agent's environment on the host. In a sandbox, nothing from it may be passed on unchecked. */
  readonly env: Environment;
  /** The entry's mode. */
  readonly mode: string | undefined;
  /** Whether its own actions of this ACP kind are switched off. */
  isOff(kind: string): boolean;
  /** Only the proxy's tools are left: it has none of its own, and no hooks, skills or context files. */
  readonly bare: boolean;
  /** It may keep a memory of its own. */
  readonly memory: boolean;
  readonly sandboxed: boolean;
  /** A private folder on the host for `Setup.files`. */
  folder(): string;
}

/** A `linkTo` that ends in a slash is a folder, which is made if it is missing. */
export type SettingsFile = { readonly path: string } & (
  | { readonly text: string }
  | { readonly linkTo: string }
);

/** Sessions whose `env` and `args` are the same share a process. */
export interface Setup {
  /** These override the entry's. */
  readonly env?: Readonly<Record<string, string>>;
  readonly args?: readonly string[];
  /** Where its process starts on the host. */
  readonly cwd?: string;
  /** Written before it starts. A sandbox can read them, and cannot change them. */
  readonly files?: readonly SettingsFile[];
  /** Added to the `_meta` of the request that opens the session. */
  readonly sessionMeta?: Readonly<Record<string, unknown>>;
}

/** Gives the address and the stand-in key that a sandbox gets for a model's real ones. */
export type SwapKey = Sandbox["model"];

/** What an agent needs in a sandbox to reach its model. None of it is secret. */
export interface ModelAccess {
  readonly env?: Readonly<Record<string, string>>;
  /** The text of files, by their path below its home. */
  readonly home?: Readonly<Record<string, string>>;
  /** Other programs of the host that it runs. */
  readonly programs?: readonly string[];
}

export interface SessionToImport {
  /** The agent's program. */
  readonly command: string;
  readonly env: Environment;
  readonly sessionId: string;
  readonly cwd: string;
  readonly sandbox: Sandbox;
}

/** Where an agent keeps each session on the host, in files of JSON lines. */
export interface Transcripts {
  /** The name of every session's file, if each has a folder of its own. Otherwise the name has the session's id. */
  readonly fileName?: string;
  find(env: Environment, sessionId: string, cwd?: string): Promise<string[]>;
  /** The files from which it resumes in `cwd` a session that another machine kept in a file of this name. */
  place(
    env: Environment,
    file: { readonly sessionId: string; readonly name: string; readonly text: string; readonly cwd: string },
  ): { readonly path: string; readonly text: string }[];
}

/** What must be known of one agent that ACP's capabilities do not tell. */
export interface Preset {
  readonly title: string;
  /** How to run it. Absent for Hooman's own agents, whose entry gives a `command`. */
  readonly program?: {
    /** Used if it is on the `PATH`. Otherwise npx runs `package` at `version`. */
    readonly command: string;
    readonly args: readonly string[];
    readonly package: string;
    readonly version: string;
  };
  /** How to log in, as a sentence. */
  readonly login?: string;
  /** Whether its turns have a price, which a budget in dollars needs. */
  readonly reportsCost: boolean;
  /** Patterns for the variables that it gets from the host's environment. */
  readonly variables: readonly string[];
  /** The names that it obeys in a project's folder, where they can make it run commands. */
  readonly projectSettings: readonly string[];
  /** Its logins, settings and transcripts, relative to the user's home. */
  readonly privateFiles: readonly string[];
  /** Its `agentInfo.name`, by which a custom command is recognised. */
  readonly reportedName?: string;
  /** The mode in which a person approves its actions. */
  readonly askingMode?: string;
  /** Why it must not run if that mode is not on offer, and the fix. */
  readonly withoutAskingMode?: string;
  /** The fix, if this error from opening a session means that it cannot work on this machine. */
  fixFor?(error: string): string | undefined;
  /** Variables that it needs here. The entry's `env` overrides them. */
  readonly env?: Readonly<Record<string, string>>;
  /** What makes it safe to run under these conditions. A custom command gets that too. */
  setUp?(conditions: Conditions): Setup;
  /** Why these kinds of its own actions cannot be switched off, and the fix. `mode` is the entry's. */
  cannotSwitchOff?(kinds: readonly string[], mode: string | undefined): string | undefined;
  /**
   * Finds its model as it would on the host, and sets it up to reach that from a sandbox. Throws, with the fix,
   * if its login would have to be inside. `bare` is as in `Conditions`.
   */
  modelAccess?(env: Environment, swap: SwapKey, bare: boolean): ModelAccess;
  /** Patterns for the variables that stay out of a sandbox although they may not look like secrets. */
  readonly hostOnly?: readonly string[];
  readonly transcripts?: Transcripts;
  /** Patterns for what in a sandbox's home does not follow to another machine: logins, logs, and what it makes anew. */
  readonly staysInHome?: readonly string[];
  /** One session's transcript on the host, as the files from which it resumes that in a sandbox, in `cwd`. */
  history?(env: Environment, sessionId: string, cwd: string): Promise<SandboxFile[]>;
  /** The same for an agent that keeps its history in a database: copies the session in, if the host has it. */
  importHistory?(session: SessionToImport): Promise<boolean>;
  /** Its error for a session that it lacks is like any other, so its list of sessions has to tell. */
  readonly hidesMissingSessions?: boolean;
  /** It runs on the host, and takes its sandbox and what is switched off from `_meta`. */
  readonly confinesItself?: boolean;
  /** It takes instructions as `_meta.systemPrompt`, in the form that this returns. */
  systemPromptMeta?(instructions: string): unknown;
  /** It keeps a session's first system prompt, whatever a resume says. */
  readonly pinsSystemPrompt?: boolean;
  /** It reads the file behind a `resource_link` by itself. */
  readonly readsLinks?: boolean;
  /**
   * It can open a file outside its directory only after a link to it, about which it asks with no `locations`.
   * This finds the path in that request's title.
   */
  readonly linkRequest?: RegExp;
  /** It gives a shell command as the title of its request, and nowhere else. */
  readonly titleIsCommand?: boolean;
  /** For a call that reaches outside its directory it asks twice: about the folder, then about the call. */
  readonly asksAboutFolders?: boolean;
  /** How it takes a message into a running turn, if it does not advertise that. */
  readonly steering?: "prompt" | "drain";
  /** It ends its turn when an action is denied, without reading what it has been sent meanwhile. */
  readonly stopsOnDenial?: boolean;
  /**
   * It keeps MCP tools out of its requests until its model has searched for them. A tool of its own that does the
   * search is of the kind `other`, and goes when that kind is switched off.
   */
  readonly searchesTools?: "always" | "by its own tool";
  /** It keeps MCP servers by directory, so sessions that share a directory would share a token. */
  readonly toolsPerDirectory?: boolean;

  /** Added to the `_meta` of the capabilities that it is told of. */
  readonly clientMeta?: Readonly<Record<string, unknown>>;
  /** For one process: a function that rewrites each of its messages as plain ACP, or drops it. */
  translator?(): (message: Readonly<Record<string, unknown>>) => object | undefined;
  /** Disarms whatever in a person's text it would act on by itself. */
  escape?(text: string): string;
  /** It gets the sender's bare words as `_meta["hooman/text"]`. */
  readonly wantsBareText?: boolean;
  /** The error in a text that it sent as if it were an answer. */
  errorIn?(text: string): string | undefined;
  /** Whether this update says that the text to come is an error. */
  announcesError?(update: SessionUpdate): boolean;
  /** The model's error, if this update says that it is retrying after one. */
  retryIn?(update: SessionUpdate): string | undefined;
  /** The same for an agent that says so only on stderr. */
  retryInLog?(line: string): { readonly sessionId: string; readonly error: string } | undefined;
  /** It marks each error that will pass with `data["hooman/retry"]`. */
  readonly marksRetries?: boolean;
  /** It sleeps through a rate limit of any length, and gives no sign of that. */
  readonly retriesSilently?: boolean;
  /** Its count of output tokens leaves out reasoning, and its total does not show that. */
  readonly countsThoughtsApart?: boolean;
  /** It takes a PDF as an embedded resource. */
  readonly takesPdfs?: boolean;
  /** The types of image that most models take and its own do not. */
  readonly refusedImages?: readonly string[];
}
