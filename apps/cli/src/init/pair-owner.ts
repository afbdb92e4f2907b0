import type { ProbeApi } from "@hooman/daemon/checks";
import type { Setup } from "./setup.ts";

/** The code is typed rather than picked from those waiting, so that a stranger who wrote first is not let in. */
export async function pairOwner(setup: Setup, api: ProbeApi, server: string, place: string): Promise<void> {
  const { dialogue } = setup;
  for (;;) {
    const message = `Send any message to ${place}, and type the code that comes back. Leave it empty to skip this.`;
    const typed = await dialogue.text({ message, fallback: "", scripted: "" });
    if (typed === "") return dialogue.tell("`hooman pair` lets people in later.");

    // The chat shows the code in a whole command, which is easier to copy.
    const code = typed.replace(/^hooman pair\s+/, "");
    const result = await api
      .call("people.pair", { server, code })
      .catch((error: Error) => dialogue.warn(error.message));
    if (!result?.person) continue;

    const { user, name } = result.person;
    const who = `${server}:${user}${name ? ` ${JSON.stringify(name)}` : ""}`;
    const question = `Paired ${who}. Make them an operator? The agent then works on this machine for them, and not in a sandbox.`;
    if (await dialogue.confirm(question, true)) setup.permit("operators", [`${server}:${user}`]);
    return;
  }
}
