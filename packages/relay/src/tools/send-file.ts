import { basename, resolve } from "node:path";
import type { OwnTool, ToolCall, Turn } from "@hooman/core";
import { findFile, keepCopy } from "@hooman/files";
import { SEND_FILE } from "../policy/policy.ts";
import type { Ruling } from "../policy/ruling.ts";
import { ALWAYS_SHOWN, failure, success } from "./results.ts";

/** The directories that matter to a turn's `send_file`. */
export interface Directories {
  /** The conversation's own. Its files are sent without asking. */
  readonly private: string;
  /** The agent's configured `cwd`, if it has one. Its files need approval. */
  readonly cwd?: string | undefined;
  /** What a relative path starts from, by default `cwd` or else `private`. It opens no file that those do not. */
  readonly base?: string | undefined;
  /** Files and directories that are never sent, even if `cwd` holds them, such as the host's own keys. */
  readonly closed?: readonly string[] | undefined;
  /** The host's path for one that the agent gives, if they can differ. */
  locate?(path: string): string;
  /** Where copies wait for the reply to be delivered. Keep it out of the agent's directories. */
  readonly outgoing: string;
}

interface SendFileOptions<T extends Turn> {
  turnOf(conversation: string): T | undefined;
  directories(turn: T): Directories;
  carriesFiles(turn: T, signal: AbortSignal): Promise<boolean>;
  /** Records `settled` if the file's location has already decided the call. Otherwise decides it like any other. */
  decide(turn: T, call: ToolCall, signal: AbortSignal, settled?: Ruling): Promise<Ruling>;
}

const MAX_BYTES = 100 * 1024 * 1024;

export function sendFileTool<T extends Turn>(options: SendFileOptions<T>): OwnTool {
  return {
    definition: {
      name: SEND_FILE,
      description: "Attach a file from your working directory to your reply in the chat.",
      inputSchema: {
        type: "object",
        properties: {
          path: { type: "string", description: "Absolute, or relative to your working directory." },
        },
        required: ["path"],
      },
      _meta: ALWAYS_SHOWN,
    },
    async call({ path }, { caller, signal }) {
      const turn = options.turnOf(caller);
      if (typeof path !== "string") return failure('Give the file\'s "path" as text.');
      if (!turn) return failure("There is no reply to attach it to: no turn is running.");
      if (!(await options.carriesFiles(turn, signal)))
        return failure("This chat's channel cannot carry files.");

      const {
        private: own,
        cwd,
        base = cwd ?? own,
        closed = [],
        outgoing,
        locate,
      } = options.directories(turn);
      const wanted = resolve(base, locate?.(path) ?? path);
      const ownFile = await findFile(wanted, [own]);
      const isClosed = !ownFile && (await findFile(wanted, closed)) !== undefined;
      const file = ownFile ?? (cwd === undefined || isClosed ? undefined : await findFile(wanted, [cwd]));
      // The approver is shown where the path really leads.
      const call = { name: SEND_FILE, tool: SEND_FILE, arguments: { path: file?.path ?? wanted } };
      if (!file) {
        const [by, reason] = isClosed
          ? ["closed file", `${wanted} belongs to the host, and is never sent.`]
          : [
              "not in the working directory",
              `${wanted} is not a regular file inside ${cwd ?? own}. Only files from there can be sent.`,
            ];
        await options.decide(turn, call, signal, { allowed: false, by, reason });
        return failure(reason);
      }
      if (file.size > MAX_BYTES)
        return failure(`${wanted} has ${file.size} bytes, and the limit is 100 MiB.`);

      const ruling = await options.decide(
        turn,
        call,
        signal,
        ownFile && { allowed: true, by: "private directory" },
      );
      if (!ruling.allowed) return failure(ruling.reason);
      try {
        // The reply may go out hours later, when the file has changed or gone.
        const copy = await keepCopy(file, outgoing, MAX_BYTES);
        turn.signal.throwIfAborted();
        turn.attach(copy);
        return success(`${basename(copy)} will be attached to your reply.`);
      } catch (error) {
        return failure(`${wanted} was not attached: ${(error as Error).message}`);
      }
    },
  };
}
