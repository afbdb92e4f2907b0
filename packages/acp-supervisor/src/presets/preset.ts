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
  /** Its `agentInfo.name`, by which a custom command is recognised. */
  readonly reportedName?: string;
  /** The mode in which a person approves its actions. */
  readonly askingMode?: string;
  /** Replaces `askingMode` where it is on offer. In it, the agent sees only the session's directories. */
  readonly confinedMode?: string;
  /** The source of a module that Node runs first in each of the agent's processes. `mode` is the entry's. */
  preload?(mode: string | undefined): string | undefined;
  /** Arguments and variables that make it safe to run here. A custom command gets them too. */
  readonly safetyArgs?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** Settings that it takes only from a JSON file, by the variable that gives the file's path. */
  readonly files?: Readonly<Record<string, object>>;
  /** Added to the `_meta` of every request that opens a session. */
  readonly sessionMeta?: Readonly<Record<string, unknown>>;
  /** It takes instructions as `_meta.systemPrompt`, in the form that this returns. */
  systemPromptMeta?(instructions: string): unknown;
  /** It keeps a session's first system prompt, whatever a resume says. */
  readonly pinsSystemPrompt?: boolean;
  /** It reads the file behind a `resource_link` by itself. */
  readonly readsLinks?: boolean;
  /** It gives a shell command as the title of its request, and nowhere else. */
  readonly titleIsCommand?: boolean;
  /** For a call that reaches outside its directory it asks twice: about the folder, then about the call. */
  readonly asksAboutFolders?: boolean;
  /** It keeps MCP servers by directory, so sessions that share a directory would share a token. */
  readonly toolsPerDirectory?: boolean;

  /** Disarms whatever in a person's text it would act on by itself. */
  escape?(text: string): string;
  /** It gets the sender's bare words as `_meta["hooman/text"]`. */
  readonly wantsBareText?: boolean;
  /** The error in a text that it sent as if it were an answer. */
  errorIn?(text: string): string | undefined;
}
