import { isRecord, type RequestOptions } from "@hooman/core";
import { untilAborted } from "../until-aborted.ts";

/** Puts a server's question to `onElicit`, and fills in the defaults of fields that the answer left out. */
export async function elicit(
  params: unknown,
  onElicit: RequestOptions["onElicit"],
  signal: AbortSignal,
): Promise<unknown> {
  if (!onElicit || !isRecord(params)) return { action: "decline" };
  const answer = await untilAborted(onElicit(params, signal), signal);
  if (!isRecord(answer)) return { action: "cancel" };
  const fields = isRecord(params.requestedSchema) ? params.requestedSchema.properties : undefined;
  if (answer.action !== "accept" || !isRecord(fields)) return answer;
  const defaults = Object.entries(fields).flatMap(([name, field]) =>
    isRecord(field) && field.default !== undefined ? [[name, field.default]] : [],
  );
  return {
    ...answer,
    content: { ...Object.fromEntries(defaults), ...(answer.content as object | undefined) },
  };
}
