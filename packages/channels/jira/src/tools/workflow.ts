import { type Channel, PermanentError } from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { JiraApi } from "../api.ts";
import { issueKey } from "../issue.ts";
import type { Access, AccessOf } from "./access.ts";
import { rawFields, withRichText } from "./issues.ts";

const transitionsSchema = z
  .object({
    transitions: z.array(z.object({ id: z.string(), name: z.string(), to: z.object({ name: z.string() }) })),
  })
  .transform(({ transitions }) => transitions.map(({ id, name, to }) => ({ id, name, to: to.name })));
const linkTypesSchema = z.object({
  issueLinkTypes: z.array(z.object({ id: z.string(), inward: z.string(), outward: z.string() })),
});

const same = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export function addWorkflowTools(channel: Channel, api: JiraApi, accessOf: AccessOf): void {
  async function transitionsOf(issue: string, access: Access): Promise<z.output<typeof transitionsSchema>> {
    await access.checkIssue(issue);
    return api.get(`issue/${issue}/transitions`, {}, transitionsSchema);
  }

  channel.tool({
    name: "assign_issue",
    description: "Gives an issue to an account from find_users, or with null, to nobody.",
    input: { issue: issueKey, account_id: z.string().min(1).nullable() },
    effect: "changes",
    idempotent: true,
    async call({ issue, account_id }, context) {
      await accessOf(context).checkIssue(issue);
      await api.send("PUT", `issue/${issue}/assignee`, { accountId: account_id });
    },
  });

  channel.tool({
    name: "list_transitions",
    description: "Lists the statuses that an issue can move to now.",
    input: { issue: issueKey },
    effect: "reads",
    call: ({ issue }, context) => transitionsOf(issue, accessOf(context)),
  });

  channel.tool({
    name: "transition_issue",
    description: "Moves an issue to another status.",
    input: {
      issue: issueKey,
      to: z.string().describe("The status, or a transition's name or id"),
      fields: rawFields,
    },
    effect: "changes",
    async call({ issue, to, fields }, context) {
      const access = accessOf(context);
      await access.checkChanges(fields);
      const all = await transitionsOf(issue, access);
      const named = all.filter(({ id, name }) => id === to || same(name, to));
      const [transition, another] = named.length > 0 ? named : all.filter((each) => same(each.to, to));
      if (!transition || another)
        throw new PermanentError(`Name one of these transitions: ${JSON.stringify(all)}`);
      const body = { transition: { id: transition.id }, fields: withRichText(fields) };
      await api.send("POST", `issue/${issue}/transitions`, body);
      return `${issue} is now ${transition.to}.`;
    },
  });

  channel.tool({
    name: "link_issues",
    description: 'Links two issues so that "issue relation other" reads true, as in "OPS-1 blocks OPS-2".',
    input: {
      issue: issueKey,
      relation: z.string().describe("Such as blocks, is blocked by, relates to"),
      other: issueKey,
    },
    effect: "adds",
    idempotent: true,
    async call({ issue, relation, other }, context) {
      for (const key of [issue, other]) await accessOf(context).checkIssue(key);
      const { issueLinkTypes: types } = await api.get("issueLinkType", {}, linkTypesSchema);
      const type = types.find(({ inward, outward }) => same(outward, relation) || same(inward, relation));
      if (!type) {
        const known = new Set(types.flatMap(({ inward, outward }) => [outward, inward]));
        throw new PermanentError(`The relation must be one of: ${[...known].join(", ")}.`);
      }
      // Against what the names suggest, it is the `inwardIssue` that "blocks".
      const [from, to] = same(type.outward, relation) ? [issue, other] : [other, issue];
      await api.send("POST", "issueLink", {
        type: { id: type.id },
        inwardIssue: { key: from },
        outwardIssue: { key: to },
      });
    },
  });

  channel.tool({
    name: "move_to_sprint",
    description: "Moves issues to a sprint from list_sprints.",
    input: { sprint: z.int().positive(), issues: z.array(issueKey).min(1).max(50) },
    effect: "changes",
    idempotent: true,
    async call({ sprint, issues }, context) {
      for (const issue of issues) await accessOf(context).checkIssue(issue);
      await api.send("POST", `agile/1.0/sprint/${sprint}/issue`, { issues });
    },
  });
}
