import { isRecord, RpcError } from "@hooman/subprocess/json";
import { admit, type Directory } from "./directory.ts";
import type { Exchange } from "./exchange.ts";
import { ERROR, type Params, textParam } from "./json-rpc.ts";
import type { Access, OwnResource } from "./policy.ts";
import type { Caller, Session } from "./session.ts";
import type { Subscriptions } from "./subscriptions.ts";
import type { Permit, Upstream } from "./upstream.ts";

export interface OfferingParts {
  readonly directory: Directory;
  readonly subscriptions: Subscriptions;
  readonly upstream: Upstream;
  readonly ownResources: readonly OwnResource[];
}

/** Wants a resource's updates until `until` aborts. */
interface Follower {
  readonly owner: object;
  readonly until: AbortSignal;
  deliver(update: Params): void;
}

/** What is offered besides tools: resources, prompts and completion. */
export class Offerings {
  readonly #parts: OfferingParts;

  constructor(parts: OfferingParts) {
    this.#parts = parts;
  }

  async listResources(caller: Caller): Promise<Params> {
    const { directory, ownResources } = this.#parts;
    const listed = [...(await directory.resources(caller, "resources/list"))];
    const others = listed.flatMap(([uri, resource]) => (this.#ownResource(uri) ? [] : [resource]));
    return { resources: [...ownResources.map(({ definition }) => definition), ...others] };
  }

  async listTemplates(caller: Caller): Promise<Params> {
    const templates = await this.#parts.directory.resources(caller, "resources/templates/list");
    return { resourceTemplates: [...templates.values()] };
  }

  async readResource(exchange: Exchange, session: Session): Promise<void> {
    const uri = textParam(exchange.params, "uri");
    const own = this.#ownResource(uri);
    if (own) {
      const text = await own.read(session.caller.name);
      exchange.answer({ contents: [{ uri, mimeType: own.definition.mimeType, text }] });
    } else {
      await this.#forward(exchange, session, await this.#parts.directory.holderOf(uri, session), { uri });
    }
  }

  async subscribe(uri: string, session: Session, { owner, until, deliver }: Follower): Promise<void> {
    // The host's own resources announce no changes, but a client may subscribe to all that it sees.
    if (this.#ownResource(uri)) return;
    const server = await this.#parts.directory.holderOf(uri, session);
    const permit = (): Promise<Permit> =>
      requirePermit(session.caller, { server, method: "resources/subscribe" });
    await permit();
    const deliverIfAdmitted = (update: Params): void => {
      // An update that the caller may not have at this moment is dropped.
      permit().then(
        () => deliver(update),
        () => {},
      );
    };
    await this.#parts.subscriptions.add({ server, uri, owner, deliver: deliverIfAdmitted }, until);
  }

  async listPrompts(caller: Caller): Promise<Params> {
    const prompts = [...(await this.#parts.directory.prompts(caller))];
    return { prompts: prompts.map(([name, { definition }]) => ({ ...definition, name })) };
  }

  async getPrompt(exchange: Exchange, session: Session): Promise<void> {
    const { params } = exchange;
    const { server, name } = await this.#parts.directory.prompt(textParam(params, "name"), session.caller);
    await this.#forward(exchange, session, server.name, { name, arguments: params.arguments });
  }

  async complete(exchange: Exchange, session: Session): Promise<void> {
    const { argument, context } = exchange.params;
    const [server, ref] = await this.#resolveReference(exchange.params.ref, session);
    if (this.#parts.directory.completes(server)) {
      await this.#forward(exchange, session, server, { ref, argument, context });
    } else {
      exchange.answer({ completion: { values: [] } });
    }
  }

  /** The server behind a reference to a prompt or a resource, and the reference in that server's terms. */
  async #resolveReference(ref: unknown, session: Session): Promise<[server: string, ref: Params]> {
    const { directory } = this.#parts;
    if (!isRecord(ref)) throw new RpcError(ERROR.invalidParams, `"ref" must name a prompt or a resource.`);
    if (ref.type !== "ref/prompt") return [await directory.holderOf(textParam(ref, "uri"), session), ref];
    const { server, name } = await directory.prompt(textParam(ref, "name"), session.caller);
    return [server.name, { ...ref, name }];
  }

  #ownResource(uri: string): OwnResource | undefined {
    return this.#parts.ownResources.find((own) => own.definition.uri === uri || own.aliases?.includes(uri));
  }

  async #forward(exchange: Exchange, session: Session, server: string, params: Params): Promise<void> {
    const target = [params.uri, params.name].find((each) => typeof each === "string");
    const permit = await requirePermit(session.caller, { server, method: exchange.method, target });
    await this.#parts.upstream.forward(exchange, session, server, params, permit);
  }
}

async function requirePermit(caller: Caller, access: Access): Promise<Permit> {
  const verdict = await admit(caller, access);
  if (verdict.allowed) return verdict;
  throw new RpcError(ERROR.invalidParams, verdict.reason);
}
