import { isAbsolute } from "node:path";
import { RPC_CODE } from "@hooman/core";
import * as z from "zod";
import { fail } from "../errors.ts";

const folder = z.string().refine(isAbsolute, "Expected an absolute path");
const folders = z.array(folder);

const schema = z.object({
  // Strict, because ignoring a restriction that we do not know would grant more than the client meant to.
  "hooman/confinement": z
    .strictObject({
      shell: z.union([
        z.literal(false),
        z.strictObject({ command: z.string().min(1), args: z.array(z.string()) }),
      ]),
      read: folders,
      write: folders,
      hidden: folders.optional(),
      readOnly: folders.optional(),
      hosts: z.array(z.string()).optional(),
    })
    .optional(),
  "hooman/off": z.array(z.string()).default([]),
  "hooman/results": folder.optional(),
});

export interface Restrictions {
  /** The sandbox's launcher, or false for no shell, the only folders that the file tools may reach, and its listed hosts. */
  readonly confinement: z.output<typeof schema>["hooman/confinement"];
  /** The ACP kinds of the agent's own tools that are not offered. */
  readonly off: readonly string[];
  /** A folder for long outputs, which the session can read and no confined command can change. */
  readonly results?: string | undefined;
}

/** The restrictions in the `_meta` of a request that opens a session. They are never stored. */
export function restrictionsIn(meta: unknown): Restrictions {
  const { data, error } = schema.safeParse(meta ?? {});
  if (!data)
    fail(`The session's restrictions are not valid. ${z.prettifyError(error)}`, RPC_CODE.invalidParams);
  return {
    confinement: data["hooman/confinement"],
    off: data["hooman/off"],
    results: data["hooman/results"],
  };
}
