// Approvals and questions on the wire. The relay decides who may answer, and for how long.
import { randomInt } from "node:crypto";
import {
  type AskRequestParams,
  askSchema,
  claudePermissionSchema,
  METHOD,
  type PermissionRequestParams,
  permissionSchema,
} from "@hooman/channel-protocol";
import type { Approval, Inquiry, InquiryResponse } from "@hooman/core";
import type { Dialect } from "./dialect.ts";
import { metaOf } from "./outbound/send-reply.ts";
import type { Link } from "./servers.ts";

/** Claude Code's alphabet, which leaves out the `l` that people would read as `1`. */
const LETTERS = "abcdefghijkmnopqrstuvwxyz";

/** Claude Code's servers want five letters. Elsewhere it is long enough that no old button ever fits. */
export function newInquiryId(dialect: Dialect | undefined): string {
  const length = dialect?.approvals === "claude" ? 5 : 16;
  return Array.from({ length }, () => LETTERS[randomInt(LETTERS.length)]).join("");
}

export function sendInquiry(link: Link, dialect: Dialect, inquiry: Inquiry): void {
  const frame = {
    request_id: inquiry.id,
    approvers: inquiry.approvers && [...inquiry.approvers],
    expires_at: inquiry.expiresAt,
    meta: metaOf(inquiry.origin),
  };
  if (inquiry.kind === "question") {
    const options = inquiry.options.map((label, index) => ({ id: `answer_${index}`, label }));
    link.notify(METHOD.askRequest, {
      ...frame,
      question: inquiry.question,
      options,
    } satisfies AskRequestParams);
    return;
  }
  const texts = { tool_name: inquiry.tool, description: inquiry.description, input_preview: inquiry.preview };
  if (dialect.approvals === "claude") {
    link.notify(METHOD.claudePermissionRequest, { request_id: inquiry.id, ...texts });
    return;
  }
  const params = {
    ...frame,
    ...texts,
    options: optionsOf(inquiry),
    attachment: inquiry.attachment,
    link: inquiry.link,
  };
  link.notify(METHOD.permissionRequest, params satisfies PermissionRequestParams);
}

function optionsOf({ forTurn, rememberable, pattern }: Approval): PermissionRequestParams["options"] {
  return [
    { id: "allow_once", label: "Allow" },
    ...(forTurn ? [{ id: "allow_turn", label: "Allow for this task" }] : []),
    ...(rememberable ? [{ id: "allow_always", label: `Always allow ${pattern ?? ""}`.trim() }] : []),
    { id: "deny", label: "Deny" },
  ];
}

/** Reads a notification as somebody's answer, if it is one. Throws if it is malformed. */
export function readResponse(
  server: string,
  dialect: Dialect,
  method: string,
  params: unknown,
): InquiryResponse | undefined {
  if (method === METHOD.permission) {
    const { request_id: id, behavior, user, reason } = permissionSchema.parse(params);
    return { server, id, user, kind: "approval", behavior, reason };
  }
  // This dialect names no user, so a server that speaks both could otherwise answer for a bystander.
  if (method === METHOD.claudePermission && dialect.approvals === "claude") {
    const { request_id: id, behavior } = claudePermissionSchema.parse(params);
    return { server, id, kind: "approval", behavior: behavior === "allow" ? "allow_once" : "deny" };
  }
  if (method !== METHOD.ask) return undefined;
  const { request_id: id, user, dismissed, option_id, answer } = askSchema.parse(params);
  if (dismissed) return { server, id, user, kind: "dismissed" };
  const index = option_id?.match(/^answer_(\d+)$/)?.[1];
  if (index) return { server, id, user, kind: "option", index: Number(index) };
  if (answer !== undefined) return { server, id, user, kind: "text", text: answer };
  throw new Error("expected dismissed, an option_id that was offered, or an answer");
}
