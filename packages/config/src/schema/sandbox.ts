import * as z from "zod";
import { name, wholeNumber } from "./values.ts";

const HOST_FIX =
  'must be a host such as "example.com", "*.example.com" or "10.0.0.5:5432", with no scheme or path.';

const host = z
  .string()
  .refine((entry) => !/[/\\?#@,\s]/.test(entry) && URL.canParse(`http://${entry}`), HOST_FIX);

const options = z.strictObject({
  operators: z.boolean().optional().describe("Puts the operators' conversations in a sandbox too."),
  ask: z
    .boolean()
    .optional()
    .describe("With false, the agent's own commands and edits run unasked in a sandbox."),
  hosts: z.array(host).optional().describe("Reached without asking."),
  read: z.array(name).optional().describe("Files and folders that it may also read."),
  write: z.array(name).optional().describe("Folders that it may also write to. Every sandbox shares them."),
  scope: z
    .enum(["conversation", "user"])
    .optional()
    .describe("With user, one person's private conversations share a sandbox."),
  limits: z
    .strictObject({
      memoryMB: wholeNumber(256).optional(),
      processes: wholeNumber(64).optional(),
      fileSizeMB: wholeNumber(1).optional(),
    })
    .optional(),
});

export type SandboxConfig = z.output<typeof options> | false;

export const sandboxSchema = z
  .union([z.boolean(), options], 'must be true, false, or an object such as { "ask": false }.')
  .transform((value): SandboxConfig => (value === true ? { operators: true } : value))
  .optional()
  .describe("Where the agent runs. By default, everyone but the operators gets a sandbox.");
