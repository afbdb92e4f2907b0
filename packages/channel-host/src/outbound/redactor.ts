import type { Progress, Reply } from "@hooman/channel-protocol";
import { Mask } from "@hooman/subprocess/mask";

/** The values that no chat may see. */
export interface ChatSecrets {
  /** Masked in notices and activities, which may quote an agent's error or command. */
  readonly secrets: readonly string[];
  /** Masked in answers too. Name only what is surely secret, since any other value would garble them. */
  readonly credentials: readonly string[];
}

/** Takes secrets out of what goes to a chat. */
export class Redactor {
  readonly #secrets = new Set<string>();
  readonly #credentials = new Set<string>();
  #masks = { notice: new Mask([]), answer: new Mask([]) };

  /** Earlier values stay masked, since a reply that is still waiting may hold one. */
  add({ secrets, credentials }: ChatSecrets): void {
    for (const value of [...secrets, ...credentials]) this.#secrets.add(value);
    for (const value of credentials) this.#credentials.add(value);
    this.#masks = { notice: new Mask(this.#secrets), answer: new Mask(this.#credentials) };
  }

  reply(reply: Reply): Reply {
    return { ...reply, text: this.#masks[reply.kind].hide(reply.text) };
  }

  progress(progress: Progress): Progress {
    if (progress.state !== "working") return progress;
    const { text, activity } = progress;
    return {
      ...progress,
      text: text && this.#masks.answer.hideUnfinished(text),
      activity: activity && this.#masks.notice.hideUnfinished(activity),
    };
  }
}
