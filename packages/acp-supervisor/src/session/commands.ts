import * as z from "zod";

/**
 * These change the agent's settings, permissions, login or servers, leave the session, or reach beyond it. Hooman
 * decides those things, so a chat must not. A command with parts, as in `mcp add`, goes by its first word.
 */
const WITHHELD = new RegExp(
  `^(${[
    "(update-)?(config|settings)|customize-.*|output-style|statusline|terminal-setup|keybindings.*|theme|editor|vim|color",
    "(.*-)?permissions?(-.*)?|allowed-tools|approvals?(-mode)?|auto-mode.*|yolo|trust|policies|sandbox|hooks",
    "mcp|(reload-)?plugins?|extensions?|skills|agents|memory|add-dir|cd|dir(ectory)?|ide|chrome|import.*",
    "log(in|out)|auth|upgrade|update|.*install.*|(.*-)?setup(-.*)?|doctor|extra-usage|usage-credits",
    "effort|fast|advisor|autocompact|plan|language|goal|loop|schedule|cron",
    "clear|reset|restore|rewind|fork|branch|chat|delete|exit|quit",
    "remote-.*|rc|teleport|desktop|mobile|share|export|bug|feedback|heapdump|debug|insights?|team-onboarding",
    "allow-all|autopilot|reset-allowed-tools|cwd|env|list-dirs|every|after|fleet|remote|session|chronicle|subconscious|blame",
    "remember|forget|dream|learn|curator|docs|list-agents|peers|design.*|__.*",
  ].join("|")})$`,
);
const MOST_KEPT = 200;
/** An agent that has commands names them within a moment of opening a session. */
const WAIT_MS = 3000;

const listSchema = z.array(z.object({ name: z.string() })).catch([]);

/** The names of a session's commands that a chat may use. */
export class AgentCommands {
  names: readonly string[] | undefined;
  readonly #given = Promise.withResolvers<void>();

  learn(available: unknown): void {
    const words = listSchema.parse(available).map(({ name }) => name.toLowerCase().split(" ")[0] ?? "");
    const usable = words.filter((word) => /^[a-z][\w:-]{0,63}$/.test(word) && !WITHHELD.test(word));
    this.names = [...new Set(usable)].slice(0, MOST_KEPT);
    this.#given.resolve();
  }

  async await(): Promise<readonly string[]> {
    const timer = setTimeout(this.#given.resolve, WAIT_MS);
    await this.#given.promise;
    clearTimeout(timer);
    return this.names ?? [];
  }
}
