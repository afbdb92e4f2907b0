import { randomUUID } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Person } from "@hooman/core";
import { compactFile } from "@hooman/store-sqlite";
import { type Ended, inBatches, shutOut } from "../people/block.ts";
import type { Libraries } from "../wiring/libraries.ts";
import { eraseHome } from "./files.ts";
import { eraseMemory, eraseRecords } from "./records.ts";
import { ownersOf } from "./remains.ts";
import { type Contents, findTraces, readContents, type Traces } from "./traces.ts";

const PAGE = 250;
const NEVER_REACHED = [
  "The platforms' own copies of the messages, and whatever an agent passed to a tool, a model, another chat or a shared folder.",
  "What others wrote or were told about them in other words, and branches that were published.",
  "Backups that were taken before now, and any log that went to standard output.",
  "Their name and ids in the configuration, the channels' allowlists, the audit, the usage and the list of the blocked.",
];
const OF_POSTGRES = "PostgreSQL's own files, log and backups, which keep deleted rows until VACUUM FULL.";
const OF_OTHER_NODES =
  "The homes of nodes that are not running. Each removes the files when it starts, before its first turn.";

export interface Erased extends Ended {
  readonly conversations: number;
  readonly notes: number;
}

/**
 * Blocks a person and removes their words. What leads to the rest goes last, so it can be repeated after a failure.
 * `logFile` is where the host writes the log, if it does.
 */
export async function erase(
  libraries: Libraries,
  person: Person,
  logFile: string | undefined,
): Promise<Erased> {
  const { router, relay, cluster, membership } = libraries;
  const ended = await shutOut(libraries, person);
  const traces = await findTraces(libraries, person);
  let notes = 0;
  const silent = await router.suspend(traces.conversations, async () => {
    await relay.flush();
    const contents = await readContents(libraries, traces);
    const remains = { ...contents, ids: person.ids, conversations: traces.conversations };
    // This comes first, since a node finds its copies by it.
    await cluster?.folders.erase(ownersOf(remains));
    const work = async (): Promise<void> => {
      // Another node may have saved again before it suspended the conversations.
      await cluster?.folders.erase(ownersOf(remains));
      await eraseHome(libraries, remains, logFile);
      await eraseRecords(libraries, person, contents);
      notes = await eraseMemory(libraries, person, traces);
      await eraseMessages(libraries, traces, contents);
    };
    return membership?.erasures?.give(remains, traces.messages, work) ?? work().then(() => []);
  });
  return {
    ...ended,
    messages: traces.messages.length,
    conversations: traces.conversations.size,
    notes,
    unreached: [
      ...ended.unreached,
      ...silent.map(
        (node) =>
          `The home of the node ${node}, which did not confirm it. It goes on trying, and its log says when it is done.`,
      ),
      ...compact(libraries),
      ...agentsOwnHomes(libraries),
      ...keptWithoutDaemon(libraries),
      ...NEVER_REACHED,
    ],
  };
}

async function eraseMessages(
  { store }: Libraries,
  traces: Traces,
  { words, replies }: Contents,
): Promise<void> {
  const redact = (text: string): string => (words.areIn(text) ? "[erased]" : text);
  for (const conversation of traces.conversations) {
    for (let page = await store.listMessages({ conversation, limit: PAGE }); page.length > 0; ) {
      await Promise.all(page.map(({ id }) => store.redactMessage(id, redact)));
      page = await store.listMessages({ conversation, limit: PAGE, before: page.at(-1)?.id });
    }
    const gone = { binding: undefined, earlier: undefined, resumed: undefined, listed: undefined };
    await store.update(conversation, { ...gone, epoch: randomUUID() });
  }
  await inBatches(replies, (id) => store.dropReply(id));
  await inBatches(traces.messages, (id) => store.eraseMessage(id));
}

/** Returns what it could not clear. */
function compact({ config, cluster }: Libraries): string[] {
  const { store, memory } = config().paths;
  if (cluster) {
    const left = [store, memory]
      .filter(existsSync)
      .map((file) => `${file}, from before the move to PostgreSQL.`);
    return [OF_OTHER_NODES, OF_POSTGRES, ...left];
  }
  const busy = [store, memory].filter((file) => existsSync(file) && !compactFile(file));
  return busy.map(
    (file) => `Old pages of ${file}, which another program is reading. Close that, and erase again.`,
  );
}

function agentsOwnHomes({ config }: Libraries): string[] {
  return Object.entries(config().agents)
    .filter(([, { preset }]) => preset !== "builtin" && preset !== "echo")
    .map(
      ([name]) =>
        `The history that the agent "${name}" keeps in its own home, of what ran outside a sandbox.`,
    );
}

/** A channel keeps files of its own only when `hooman mcp` runs it, and those are that program's to write. */
function keptWithoutDaemon({ config }: Libraries): string[] {
  const { state, servers } = config().paths;
  return [join(state, "channels"), join(servers, "channels")]
    .filter(
      (folder) =>
        existsSync(folder) &&
        readdirSync(folder, { recursive: true }).some((name) => /\.(db|jsonl)$/.test(String(name))),
    )
    .map((folder) => `What channels may have kept in ${folder} while they ran without the daemon.`);
}
