// Copilot 1.0.102 sends its own remarks and its model's errors as text of the answer, and counts tokens from the
// start of the session. On request it also sends the events behind those, each just before its text.
import { type Fields, fieldsAt, textAt } from "../own-files.ts";

export const IS_ERROR = "hooman/error";

/** By event, the word that opens its text. */
const LABELS = new Map([
  ["session.info", "Info"],
  ["session.warning", "Warning"],
  ["session.error", "Error"],
]);
const USAGE = "assistant.usage";

export const EVENTS = [...LABELS.keys(), USAGE];

export function translator(): (message: Fields) => Fields | undefined {
  /** By session, the remark whose text comes next. */
  const announced = new Map<unknown, { label: string; words: string }>();

  return (message) => {
    const params = fieldsAt(message, "params");
    const { sessionId } = params;
    const asUpdate = (update: object): Fields => ({
      method: "session/update",
      params: { sessionId, update },
    });

    if (message.method === "github.com/copilot/sessionEvent") {
      const { inputTokens, outputTokens, message: words } = fieldsAt(params, "data");
      if (params.type === USAGE)
        return asUpdate({
          sessionUpdate: "session_info_update",
          _meta: { usage: { inputTokens, outputTokens } },
        });
      const label = LABELS.get(String(params.type));
      if (label) announced.set(sessionId, { label, words: String(words) });
      return undefined;
    }
    if (textAt(message, "result", "stopReason"))
      return { ...message, result: { ...fieldsAt(message, "result"), usage: undefined } };

    const remark = announced.get(sessionId);
    // The model's own text may begin with "Error:" too, but no event announces it.
    if (
      !remark ||
      !textAt(params, "update", "content", "text")?.startsWith(`${remark.label}: ${remark.words}`)
    )
      return message;
    announced.delete(sessionId);
    const { label, words: text } = remark;
    if (label !== "Error")
      return asUpdate({ sessionUpdate: "notice", severity: label.toLowerCase(), title: text });
    return asUpdate({
      sessionUpdate: "agent_message_chunk",
      content: { type: "text", text },
      _meta: { [IS_ERROR]: true },
    });
  };
}
