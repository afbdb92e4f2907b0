import type { Channel } from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { JiraApi } from "../api.ts";
import { accountSchema } from "../issue.ts";
import type { AccessOf } from "./access.ts";
import { pageQuery, paging } from "./paging.ts";

const query = z.string().optional().describe("Part of a name");
const text = z.string().optional();

const projectSchema = z.object({ key: z.string(), name: z.string(), projectTypeKey: text });
const fieldSchema = z.object({
  id: z.string(),
  name: z.string(),
  schema: z.object({ type: text, items: text }).optional(),
});
const boardSchema = z.object({ id: z.number(), name: z.string(), type: text });
const locationSchema = z.object({ location: z.object({ projectKey: text }).optional() });
const sprintSchema = boardSchema.extend({ state: text, goal: text, startDate: text, endDate: text });

/** The tools that look up the names and ids that the others take. */
export function addSiteTools(channel: Channel, api: JiraApi, accessOf: AccessOf): void {
  async function list<Item>(
    path: string,
    query: Record<string, string | number | undefined>,
    item: z.ZodType<Item>,
  ) {
    const { items, next } = await api.page(path, query, "values", item);
    return { items, next };
  }

  channel.tool({
    name: "list_projects",
    description: "Lists projects.",
    input: { query, ...paging },
    effect: "reads",
    async call({ query, ...page }, context) {
      const access = accessOf(context);
      access.checkStaff();
      const { items, next } = await list("project/search", { query, ...pageQuery(page) }, projectSchema);
      return { items: items.filter(({ key }) => access.allowsProject(key)), next };
    },
  });

  channel.tool({
    name: "find_users",
    description: "Finds accounts by name or email address.",
    input: { query: z.string().min(1), ...paging },
    effect: "reads",
    async call({ query, ...page }, context) {
      const access = accessOf(context);
      access.checkStaff();
      const items = await api.get("user/search", { query, ...pageQuery(page) }, z.array(accountSchema));
      // A service desk's customers are not in the directory that colleagues share.
      const shown = items.filter(({ accountType }) => access.operator || accountType !== "customer");
      return { items: shown, next: items.length < page.limit ? undefined : page.start + items.length };
    },
  });

  channel.tool({
    name: "list_fields",
    description: "Lists the ids and types of issue fields, custom ones included.",
    input: { query, ...paging },
    effect: "reads",
    call({ query, ...page }, context) {
      accessOf(context).checkStaff();
      return list("field/search", { query, ...pageQuery(page) }, fieldSchema);
    },
  });

  channel.tool({
    name: "list_boards",
    description: "Lists boards.",
    input: { project: text.describe("Its key"), ...paging },
    effect: "reads",
    call({ project, ...page }, context) {
      accessOf(context).checkProject(project);
      return list("agile/1.0/board", { projectKeyOrId: project, ...pageQuery(page) }, boardSchema);
    },
  });

  channel.tool({
    name: "list_sprints",
    description: "Lists a board's sprints. To see a sprint's issues, search for sprint = ID.",
    input: {
      board: z.int().positive(),
      states: z
        .array(z.enum(["active", "future", "closed"]))
        .min(1)
        .default(["active", "future"]),
      ...paging,
    },
    effect: "reads",
    async call({ board, states, ...page }, context) {
      const access = accessOf(context);
      const path = `agile/1.0/board/${board}`;
      access.checkStaff();
      if (!access.operator)
        access.checkProject((await api.get(path, {}, locationSchema)).location?.projectKey);
      return list(`${path}/sprint`, { state: states.join(), ...pageQuery(page) }, sprintSchema);
    },
  });
}
