import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "@hooman/config";
import { type ChannelEvent, type InquiryResponse, matchesTool, type Origin, serverSlug } from "@hooman/core";
import type { ChatCommand, Invocation } from "@hooman/router";
import { peopleIn } from "../people/people.ts";
import type { Logins, OpenLogin } from "./logins.ts";
import { looksLikeCode, redirectIn, withoutCodes } from "./pasted-code.ts";

/** A channel's later messages wait for a command, so one does not wait long for a server. */
const WAIT_MS = 5000;
const ONLY_IN_PRIVATE = "Logins are made in a private chat. Send `/login` there.";

/** `/login` and `/logout`, and the address that a person pastes to finish a login. */
export class LoginCommands {
  readonly #logins: Logins;
  readonly #config: () => Config;
  /** What a message that now reads `/login` held. It is in memory only. */
  readonly #pasted = new WeakMap<Origin, URLSearchParams>();

  constructor(logins: Logins, config: () => Config) {
    this.#logins = logins;
    this.#config = config;
  }

  list(): ChatCommand[] {
    const shared = {
      takes: "word",
      isOffered: (sent: Invocation) => this.#serversOf(sent).length > 0,
    } as const;
    return [
      {
        ...shared,
        name: "login",
        help: "logs you in to a server that needs your own account",
        run: async (sent) => ({ text: await this.#logIn(sent) }),
      },
      {
        ...shared,
        name: "logout",
        help: "ends such a login",
        run: async (sent) => ({ text: await this.#logOut(sent) }),
      },
    ];
  }

  /** Takes a login's code out of an event before anything stores it. A paste becomes the command `/login`. */
  screen(event: ChannelEvent): ChannelEvent {
    if (this.#logins.servers().length === 0) return event;
    const { content, origin, takesReplies, automated } = event;
    const isPartial = event.private && this.#logins.openFor(origin).length > 0 && looksLikeCode(content);
    const redirect = redirectIn(content) ?? (isPartial ? new URLSearchParams() : undefined);
    if (!redirect || !takesReplies || automated || event.return !== undefined) return withoutCodes(event);
    const { attachments: _files, event: _facts, replaces: _original, ...bare } = event;
    const command = { ...bare, content: "/login", origin: { ...origin } };
    this.#pasted.set(command.origin, redirect);
    return command;
  }

  /** The same for an address that was typed while a question was open, and so was taken for its answer. */
  screenAnswer(response: InquiryResponse): InquiryResponse {
    const redirect = response.kind === "text" && redirectIn(response.text);
    if (!redirect) return withoutCodes(response);
    void this.#finish(response, redirect);
    return { ...response, text: "[They pasted the address that ends their login.]" };
  }

  async #logIn(sent: Invocation): Promise<string> {
    const { origin, private: isPrivate } = sent.message.event;
    if (!isPrivate || origin.user === undefined) return ONLY_IN_PRIVATE;
    const redirect = this.#pasted.get(origin);
    if (redirect) return this.#finish(origin, redirect);
    const server = this.#chosen(sent);
    if (server === undefined) return this.#overview(sent, "login");

    const login = this.#logins.begin(server, origin);
    const step = await briefly(Promise.race([login.started, login.ended]));
    if (typeof step !== "object")
      return step ?? `\`${server}\` is slow to answer. Send this again in a moment.`;
    return [
      `Open this link to log in to \`${server}\`. It is for you alone, and works for ten minutes.`,
      step.url.href,
      "If your browser then ends on a `localhost` page that does not load, copy that page's address and paste it here.",
    ].join("\n\n");
  }

  async #finish(origin: Origin, redirect: URLSearchParams): Promise<string> {
    if (redirect.size === 0)
      return "That looks like a part of a login, so it was not passed on. Paste the whole address.";
    const login = this.#logins.openFor(origin).find(({ state }) => state === redirect.get("state"));
    if (!login) return "That address is not from an open login of yours. `/login` starts a new one.";
    (await login.started).accept(`/callback?${redirect}`);
    return (
      (await briefly(outcomeOf(login))) ?? `\`${login.server}\` is slow to answer, and the login goes on.`
    );
  }

  async #logOut(sent: Invocation): Promise<string> {
    const server = this.#chosen(sent);
    if (server === undefined) return this.#overview(sent, "logout");
    await this.#logins.end(peopleIn(this.#config()).of(sent.message.event.origin), server);
    return `You are logged out of \`${server}\`.`;
  }

  #chosen(sent: Invocation): string | undefined {
    const [servers, { argument }] = [this.#serversOf(sent), sent];
    if (argument === undefined) return servers.length === 1 ? servers[0] : undefined;
    return (
      servers.find((name) => name === argument) ??
      servers.find((name) => serverSlug(name) === serverSlug(argument))
    );
  }

  #overview(sent: Invocation, command: string): string {
    const lines = this.#serversOf(sent).map((server) => {
      const holder = this.#logins.holderFor(server, sent.message.event.origin);
      return `- \`/${command} ${server}\` (${holder ? "logged in" : "not logged in"})`;
    });
    return ["Name one of these servers:", ...lines].join("\n");
  }

  /** Those of which the sender's route shows any tool. */
  #serversOf({ route: { tools = ["*"] } }: Invocation): string[] {
    const wholes = tools.map((pattern) => pattern.replace(/__[^_].*$/, "__*"));
    return this.#logins
      .servers()
      .filter((server) => wholes.some((whole) => matchesTool(whole, { server, tool: "*" })));
  }
}

async function outcomeOf({ server, ended }: OpenLogin): Promise<string> {
  return (await ended) ?? `You are logged in to \`${server}\`.`;
}

function briefly<T>(work: Promise<T>): Promise<T | undefined> {
  return Promise.race([work, sleep(WAIT_MS, undefined, { ref: false })]);
}
