import { type Channel, type ChatAccess, isOperator, PermanentError } from "@hooman/channel-protocol/server";
import type { Caller } from "@hooman/core";
import * as z from "zod";
import type { SlackApi } from "../api.ts";
import { CONVERSATION_TYPES, conversationSchema, type Directory, userSchema } from "../directory.ts";
import { channelId } from "../session.ts";
import { cursor, paging } from "./read.ts";

/** The tools that look up ids. */
export function addDirectoryTools(
  slack: Channel,
  api: SlackApi,
  directory: Directory,
  access: ChatAccess,
): void {
  /** One page of a list. In an organisation the list runs through its workspaces, and the cursor says which. */
  async function page<Shape extends z.ZodRawShape>(method: string, args: { cursor?: string }, shape: Shape) {
    const workspaces = await directory.workspaces();
    const [, index = "0", cursor] = /^(?:(\d+) )?(.+)?$/s.exec(args.cursor ?? "") ?? [];
    const at = Number(index);
    const result = await api.call(method, { ...args, cursor, team_id: workspaces[at] }, shape);
    const next = result.cursor
      ? `${at} ${result.cursor}`
      : at + 1 < workspaces.length
        ? `${at + 1} `
        : undefined;
    return { ...result, cursor: next };
  }

  async function maySeePeople(caller: Caller | undefined, all: boolean): Promise<boolean> {
    if (isOperator(caller)) return true;
    const user = caller?.origin?.user;
    if (user === undefined || caller?.guest || caller?.automated) return false;
    // A channel may hold Slack's guests and people from outside.
    return (!all || caller?.private === true) && directory.isFullMember(user);
  }

  slack.tool({
    name: "list_channels",
    description: "Lists the channels and DMs that can be read from here.",
    input: { cursor },
    effect: "reads",
    async call(args, { caller }) {
      const query = { ...args, types: CONVERSATION_TYPES, exclude_archived: true, limit: 200 };
      const found = await page("users.conversations", query, { channels: z.array(conversationSchema) });
      const channels = [];
      for (const channel of found.channels) {
        // Reach costs no call to Slack, so it is checked first.
        const open = access.isShared(caller, channel.id) || (await passes(slack.checkReach(channel.id)));
        if (open && (await passes(access.check(caller, "read", channel.id)))) channels.push(channel);
      }
      return { ...found, channels };
    },
  });

  slack.tool({
    name: "list_members",
    description: "Lists the user ids of a channel's members.",
    input: { channel: channelId, ...paging },
    effect: "reads",
    async call(args, { caller }) {
      await access.check(caller, "read", args.channel);
      return api.call("conversations.members", args, { members: z.array(z.string()) });
    },
  });

  slack.tool({
    name: "list_users",
    description: "Lists the people in the workspace, or with user, describes one.",
    input: { user: z.string().optional().describe("A user id"), ...paging },
    effect: "reads",
    async call({ user, ...args }, { caller }) {
      if (!(await maySeePeople(caller, !user)))
        throw new PermanentError(
          "Only a full member of the workspace can look people up, and list them only in a DM.",
        );
      if (user) return api.call("users.info", { user }, { user: userSchema });
      return page("users.list", args, { members: z.array(userSchema) });
    },
  });
}

async function passes(check: Promise<void>): Promise<boolean> {
  try {
    await check;
    return true;
  } catch (error) {
    if (error instanceof PermanentError) return false;
    throw error;
  }
}
