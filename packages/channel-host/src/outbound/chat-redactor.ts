import type { Progress, Reply } from "@hooman/core";
import { Redactor } from "@hooman/core";

/** The values that no chat may see. */
export interface ChatSecrets {
  /** Masked in notices and activities, which may quote an agent's error or command. */
  readonly secrets: readonly string[];
  /** Masked in answers too. Name only what is surely secret, since any other value would garble them. */
  readonly credentials: readonly string[];
}

/** Takes secrets out of what goes to a chat. */
export class ChatRedactor {
  readonly #masks = { notice: new Redactor(), answer: new Redactor() };

  /** Earlier values stay masked, since a reply that is still waiting may hold one. */
  add({ secrets, credentials }: ChatSecrets): void {
    this.#masks.notice.add([...secrets, ...credentials]);
    this.#masks.answer.add(credentials);
  }

  reply(reply: Reply): Reply {
    return { ...reply, text: this.#masks[reply.kind].hide(reply.text) };
  }

  progress(progress: Progress): Progress {
    if (progress.state !== "working") return progress;
    const { text, activity, plan } = progress;
    return {
      ...progress,
      text: text && this.#masks.answer.hideUnfinished(text),
      activity: activity && this.#masks.notice.hideUnfinished(activity),
      plan: plan?.map((step) => ({ ...step, text: this.#masks.notice.hideUnfinished(step.text) })),
    };
  }
}
