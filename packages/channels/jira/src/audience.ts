import * as z from "zod";

/** Who can read a comment. */
export interface Audience {
  /** A service desk's customers cannot see it. */
  readonly internal: boolean;
  /** Only this role or group can, as in `role:Developers`. */
  readonly restriction?: string;
}

export const restrictionSchema = z.string().regex(/^(role|group):./, "expected role:NAME or group:NAME");

/**
 * An audience travels as its event's `thread`, which comes back with the reply. Hosts merge only the messages
 * of one thread, so no turn answers two audiences.
 */
export function threadOf({ internal, restriction }: Audience): string {
  return [internal && "internal", restriction].filter(Boolean).join(" ") || "everyone";
}

/** Nothing is returned for a thread that is not ours. */
export function audienceOf(thread: string | undefined): Audience | undefined {
  if (thread === "everyone") return { internal: false };
  const [whole, internal, restriction] = /^(internal ?)?((?:role|group):.+)?$/s.exec(thread ?? "") ?? [];
  return whole ? { internal: internal !== undefined, restriction } : undefined;
}

/** Whether everyone in `readers` can read what was written for `written`. */
export function covers(readers: Audience, written: Audience): boolean {
  const inRole = !written.restriction || written.restriction === readers.restriction;
  return inRole && (!written.internal || readers.internal);
}

const CUSTOMER = "customer";

/**
 * An agent remembers its conversation, so each audience has one of its own. `OPS-12` is that of everyone who works
 * on the issue, `OPS-12:role:Developers` that of a role, and `HELP-3:customer` that of a service desk's customer.
 */
export function sessionOf(issue: string, { restriction }: Audience, customer: boolean): string {
  return [issue, restriction ?? (customer && CUSTOMER)].filter(Boolean).join(":");
}

export function addressOf(session: string): { issue: string; customer: boolean } {
  const [issue = "", audience] = session.split(":");
  return { issue, customer: audience === CUSTOMER };
}

/** The fields of a new comment that keep it to its audience. */
export function visibilityOf({ internal, restriction }: Audience) {
  const [, type, value] = /^(\w+):(.+)$/s.exec(restriction ?? "") ?? [];
  return {
    visibility: type ? { type, value } : undefined,
    properties: internal ? [{ key: "sd.public.comment", value: { internal } }] : [],
  };
}

export function inServiceDesk(fields: Readonly<Record<string, unknown>>): boolean {
  return z.object({ projectTypeKey: z.literal("service_desk") }).safeParse(fields.project).success;
}
