import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "@hooman/config";
import {
  type ChannelEvent,
  type InquiryResponse,
  matchesTool,
  messageOf,
  type Origin,
  type Receipt,
  serverSlug,
} from "@hooman/core";
import type { ChatCommand, Invocation } from "@hooman/router";
import { peopleIn } from "../people/people.ts";
import type { Logins } from "./logins.ts";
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
  /** By server, the last of the events that wait their turn behind a look at the open logins. */
  readonly #held = new Map<string, Promise<unknown>>();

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

  /** Takes a login's code out of an event before `receive` stores it. A server's events keep their order. */
  screen(event: ChannelEvent, receive: (event: ChannelEvent) => Promise<Receipt>): Promise<Receipt> {
    if (this.#logins.servers().length === 0) return receive(event);
    const { content, origin } = event;
    const mayBePart = event.private === true && looksLikeCode(content);
    const earlier = this.#held.get(origin.server);
    if (!mayBePart && !earlier) return receive(this.#screened(event, false));

    const passed = Promise.resolve(earlier).then(async () => {
      const isPart = mayBePart && (await this.#logins.openFor(origin)).length > 0;
      return { receipt: receive(this.#screened(event, isPart)) };
    });
    // A failure also reaches the events behind it, so that the channel sends them all again in order.
    this.#held.set(origin.server, passed);
    return passed
      .finally(() => this.#held.get(origin.server) === passed && this.#held.delete(origin.server))
      .then(({ receipt }) => receipt);
  }

  /** A paste becomes the command `/login`. */
  #screened(event: ChannelEvent, isPart: boolean): ChannelEvent {
    const { content, origin, takesReplies, automated } = event;
    const redirect = redirectIn(content) ?? (isPart ? new URLSearchParams() : undefined);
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
    // There is no message to answer. `/login` shows whether it worked.
    this.#finish(response, redirect).catch(() => {});
    return { ...response, text: "[They pasted the address that ends their login.]" };
  }

  async #logIn(sent: Invocation): Promise<string> {
    const { origin, private: isPrivate } = sent.message.event;
    if (!isPrivate || origin.user === undefined) return ONLY_IN_PRIVATE;
    const redirect = this.#pasted.get(origin);
    if (redirect) return this.#finish(origin, redirect);
    const server = this.#chosen(sent);
    if (server === undefined) return this.#overview(sent, "login");

    const link = this.#logins.begin(server, origin);
    const step = await briefly(link.then((url) => ({ url }), messageOf));
    if (typeof step !== "object")
      return step ?? `\`${server}\` is slow to answer. Send this again in a moment.`;
    return [
      `Open this link to log in to \`${server}\`. It is for you alone, and works for ten minutes.`,
      step.url,
      "If your browser then ends on a `localhost` page that does not load, copy that page's address and paste it here.",
    ].join("\n\n");
  }

  async #finish(origin: Origin, redirect: URLSearchParams): Promise<string> {
    if (redirect.size === 0)
      return "That looks like a part of a login, so it was not passed on. Paste the whole address.";
    const login = (await this.#logins.openFor(origin)).find(({ state }) => state === redirect.get("state"));
    if (!login) return "That address is not from an open login of yours. `/login` starts a new one.";
    const { server } = login;
    const outcome = this.#logins
      .finish(login, redirect)
      .then(() => `You are logged in to \`${server}\`.`, messageOf);
    return (await briefly(outcome)) ?? `\`${server}\` is slow to answer, and the login goes on.`;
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

  async #overview(sent: Invocation, command: string): Promise<string> {
    const lines = this.#serversOf(sent).map(async (server) => {
      const holder = await this.#logins.holderFor(server, sent.message.event.origin);
      return `- \`/${command} ${server}\` (${holder ? "logged in" : "not logged in"})`;
    });
    return ["Name one of these servers:", ...(await Promise.all(lines))].join("\n");
  }

  /** Those of which the sender's route shows any tool. */
  #serversOf({ route: { tools = ["*"] } }: Invocation): string[] {
    const wholes = tools.map((pattern) => pattern.replace(/__[^_].*$/, "__*"));
    return this.#logins
      .servers()
      .filter((server) => wholes.some((whole) => matchesTool(whole, { server, tool: "*" })));
  }
}

function briefly<T>(work: Promise<T>): Promise<T | undefined> {
  return Promise.race([work, sleep(WAIT_MS, undefined, { ref: false })]);
}
