import { isAbsolute, join } from "node:path";
import type { Environment } from "./home.ts";

/**
 * Where a well-known local channel saves the files of its events, by the name in its handshake. `env` is that
 * server's whole environment. jiraxmcp is left out on purpose: its events name any path that a ticket holds.
 */
export function defaultAttachmentRoots(serverName: string | undefined, env: Environment): string[] {
  const root = downloadsOf(serverName, env, env.HOME ?? "");
  return root && isAbsolute(root) ? [root] : [];
}

function downloadsOf(serverName: string | undefined, env: Environment, home: string): string | undefined {
  const attachments = (variable: string): string =>
    join(env[variable]?.trim() || join(home, `.${serverName}`), "attachments");
  switch (serverName) {
    case "tgfmcp":
      return attachments("TGFMCP_HOME");
    case "slackxmcp":
      return attachments("SLACKMCP_HOME");
    case "wappmcp":
      return attachments("WAPPMCP_HOME");
    // The rest are Claude Code's plugins.
    case "telegram":
      return join(
        env.TELEGRAM_STATE_DIR ?? join(env.CLAUDE_CONFIG_DIR ?? join(home, ".claude"), "channels/telegram"),
        "inbox",
      );
    case "fakechat":
      return join(home, ".claude/channels/fakechat/inbox");
    case "imessage":
      return join(home, "Library/Messages/Attachments");
    default:
      return undefined;
  }
}
