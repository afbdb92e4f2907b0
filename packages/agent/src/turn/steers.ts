import type { ContentBlock } from "@agentclientprotocol/sdk";

/** What the user adds while a turn runs. The turn takes it in between two of its steps. */
export class Steers {
  #waiting: { readonly prompt: readonly ContentBlock[]; settle(taken: boolean): void }[] = [];

  /** Resolves to whether the turn has put it into its history, and to false if the turn ends first. */
  add(prompt: readonly ContentBlock[]): Promise<boolean> {
    return new Promise((settle) => this.#waiting.push({ prompt, settle }));
  }

  /** Has `store` put all that waits into the history, and returns whether there was any. */
  async take(store: (blocks: ContentBlock[]) => Promise<void>): Promise<boolean> {
    const taken = [...this.#waiting];
    if (taken.length === 0) return false;
    await store(taken.flatMap(({ prompt }) => prompt));
    for (const { settle } of this.#waiting.splice(0, taken.length)) settle(true);
    return true;
  }

  decline(): void {
    for (const { settle } of this.#waiting.splice(0)) settle(false);
  }
}
