import { existsSync, realpathSync } from "node:fs";
import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "@hooman/core";
import { Secrets } from "@hooman/relay";
import { asCode, type ChatCommand, fenced, forChat, type Invocation, laneOf } from "@hooman/router";
import type { Checkout, Diff } from "@hooman/workspace";
import type { Libraries } from "../wiring/libraries.ts";
import { outgoingOf } from "../wiring/settings.ts";

/** A diff that is longer than this no longer reads well on a phone. */
const INLINE_LENGTH = 3000;

/** A checkout's diff, with the configuration's secrets hidden. */
export async function diffOf({ workspaces, config }: Libraries, checkout: Checkout): Promise<Diff> {
  const { summary, patch } = await (await workspaces.checkouts()).diff(checkout);
  return { summary, patch: new Secrets(config().secrets).hide(patch) };
}

export function diffCommand(libraries: () => Libraries): ChatCommand {
  return {
    name: "diff",
    help: "shows what has changed in this conversation's checkout",
    async run(invocation) {
      const { paths, secrets } = libraries().config();
      try {
        const checkout = await checkoutFor(libraries(), invocation);
        if (!checkout && invocation.project !== undefined) return { text: "Nothing has changed yet." };
        if (!checkout)
          return { text: "This conversation has no checkout of its own. `/project` gives it one." };
        const { summary, patch } = await diffOf(libraries(), checkout);
        if (summary === "") return { text: "Nothing has changed yet." };
        const heading = asCode(summary);
        if (patch.length <= INLINE_LENGTH) return { text: `${heading}\n${fenced(patch.trimEnd())}` };
        await mkdir(outgoingOf(paths), { recursive: true, mode: 0o700 });
        const file = join(await mkdtemp(join(outgoingOf(paths), "diff-")), "changes.diff");
        await writeFile(file, patch, { flush: true });
        return { text: `${heading}\nThe whole diff is attached.`, attachments: [file] };
      } catch (error) {
        // Sending the message again would not help.
        return { text: forChat(messageOf(error), (text) => new Secrets(secrets).hide(text)) };
      }
    },
  };
}

/** The checkout that the sender's own turn would work in, so that nobody reads a project that is not theirs. */
async function checkoutFor(
  { workspaces, moving, config }: Libraries,
  { message, agent, project, route }: Invocation,
): Promise<Checkout | undefined> {
  const folder = project === undefined ? config().agents[agent]?.cwd : config().projects[project];
  if (folder === undefined || !existsSync(folder)) return undefined;
  const key = { conversation: message.conversation, repository: realpathSync(folder), project };
  const { origin, private: isPrivate = false } = message.event;
  const lane = laneOf(config().routes, { origin, private: isPrivate, route });
  const saved = await moving?.fetchCheckout(key.conversation, { ...key, lane });
  return saved ?? (await workspaces.checkouts()).find({ ...key, lane });
}
