import * as z from "zod";
import { name, text } from "./values.ts";

const list = <T extends z.ZodType>(item: T) => z.array(item).min(1, "is empty. Fill it, or remove it.");
const oneOrMore = <T extends z.ZodType>(item: T) =>
  z.union([item, list(item)], "must be text, or a list of text.").optional();

export const peopleSchema = z
  .record(z.string(), list(name))
  .default({})
  .describe('One person\'s ids, each as server:user, under their name. "local" is the terminal.');

export const groupsSchema = z
  .record(z.string(), z.array(name))
  .default({})
  .describe("People, ids and other groups under a name, which @name then stands for.");

export const matchSchema = z.strictObject({
  server: oneOrMore(name),
  session: oneOrMore(text),
  user: oneOrMore(text).describe("An id, a name from people, or @ and the name of a group."),
});

export const budgetMatchSchema = matchSchema.extend({
  route: oneOrMore(name).describe("The name of a route."),
  group: oneOrMore(name),
});

export const routePermissionsSchema = z.strictObject({
  allow: z.array(name).optional(),
  deny: z.array(name).optional(),
  approvers: oneOrMore(name).describe(
    '"requester", "operators", or the people who approve beside the operators.',
  ),
  selfApproval: z.boolean().optional().describe("With false, someone other than the requester must approve."),
});

export type MatchConfig = z.output<typeof matchSchema>;

export interface Matching {
  readonly match: MatchConfig;
  /** The ids that each person or group in `match.user` stands for. Its other values are patterns for an id. */
  readonly members?: Readonly<Record<string, readonly string[]>>;
}
