import { type Access, isRecord, RPC_CODE, RpcError } from "@hooman/core";
import type { IncomingRequest } from "../clients/incoming-request.ts";
import type { CallerContext, Session } from "../clients/session.ts";
import type { Allowed, Upstream } from "../methods/upstream.ts";
import type { OwnResource } from "../policy.ts";
import { type Params, textParam } from "../protocol/json-rpc.ts";
import { pageAt, paginate } from "../protocol/pages.ts";
import { admit, type Directory } from "./directory.ts";
import type { Freshness } from "./server-lists.ts";
import type { Subscriptions } from "./subscriptions.ts";

export interface ResourceParts {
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

/** Serves the methods for resources, prompts and completion. */
export class ResourceMethods {
  readonly #parts: ResourceParts;

  constructor(parts: ResourceParts) {
    this.#parts = parts;
  }

  async listResources(caller: CallerContext, cursor: unknown): Promise<string> {
    const { directory, ownResources } = this.#parts;
    const listed = [...(await directory.resources(caller, "resources/list", freshnessAt(cursor)))];
    const others = listed.flatMap(([uri, resource]) => (this.#ownResource(uri) ? [] : [resource]));
    return page("resources", [...ownResources.map(({ definition }) => definition), ...others], cursor);
  }

  async listTemplates(caller: CallerContext, cursor: unknown): Promise<string> {
    const templates = await this.#parts.directory.resources(
      caller,
      "resources/templates/list",
      freshnessAt(cursor),
    );
    return page("resourceTemplates", [...templates.values()], cursor);
  }

  async readResource(incoming: IncomingRequest, session: Session): Promise<void> {
    const uri = textParam(incoming.params, "uri");
    const own = this.#ownResource(uri);
    if (own) {
      const text = await own.read(session.caller.name);
      incoming.answer({ contents: [{ uri, mimeType: own.definition.mimeType, text }] });
    } else {
      await this.#forward(incoming, session, await this.#parts.directory.serverOf(uri, session), { uri });
    }
  }

  async subscribe(uri: string, session: Session, { owner, until, deliver }: Follower): Promise<void> {
    // The host's own resources announce no changes, but a client may subscribe to all that it sees.
    if (this.#ownResource(uri)) return;
    const server = await this.#parts.directory.serverOf(uri, session);
    const permit = (): Promise<Allowed> =>
      requireAllowed(session.caller, { server, method: "resources/subscribe" });
    if ((await permit()).login !== undefined)
      throw new RpcError(
        RPC_CODE.invalidParams,
        `"${server}" takes no subscriptions, since each person has their own login.`,
      );
    const deliverIfAdmitted = (update: Params): void => {
      // An update that the caller may not have at this moment is dropped.
      permit().then(
        () => deliver(update),
        () => {},
      );
    };
    await this.#parts.subscriptions.add({ server, uri, owner, deliver: deliverIfAdmitted }, until);
  }

  async listPrompts(caller: CallerContext, cursor: unknown): Promise<string> {
    const prompts = [...(await this.#parts.directory.prompts(caller, freshnessAt(cursor)))];
    return page(
      "prompts",
      prompts.map(([name, { definition }]) => ({ ...definition, name })),
      cursor,
    );
  }

  async getPrompt(incoming: IncomingRequest, session: Session): Promise<void> {
    const { params } = incoming;
    const { server, name } = await this.#parts.directory.prompt(textParam(params, "name"), session.caller);
    await this.#forward(incoming, session, server.name, { name, arguments: params.arguments });
  }

  async complete(incoming: IncomingRequest, session: Session): Promise<void> {
    const { argument, context } = incoming.params;
    const [server, ref] = await this.#resolveReference(incoming.params.ref, session);
    if (this.#parts.directory.completes(server)) {
      await this.#forward(incoming, session, server, { ref, argument, context });
    } else {
      incoming.answer({ completion: { values: [] } });
    }
  }

  /** The server behind a reference to a prompt or a resource, and the reference in that server's terms. */
  async #resolveReference(ref: unknown, session: Session): Promise<[server: string, ref: Params]> {
    const { directory } = this.#parts;
    if (!isRecord(ref)) throw new RpcError(RPC_CODE.invalidParams, `"ref" must name a prompt or a resource.`);
    if (ref.type !== "ref/prompt") return [await directory.serverOf(textParam(ref, "uri"), session), ref];
    const { server, name } = await directory.prompt(textParam(ref, "name"), session.caller);
    return [server.name, { ...ref, name }];
  }

  #ownResource(uri: string): OwnResource | undefined {
    return this.#parts.ownResources.find((own) => own.definition.uri === uri || own.aliases?.includes(uri));
  }

  async #forward(incoming: IncomingRequest, session: Session, server: string, params: Params): Promise<void> {
    const target = [params.uri, params.name].find((each) => typeof each === "string");
    const permit = await requireAllowed(
      session.caller,
      { server, method: incoming.method, target },
      incoming.work.signal,
    );
    await this.#parts.upstream.forward(incoming, session, server, params, permit);
  }
}

/** The first page asks the servers again. Later ones go on with what they said then. */
function freshnessAt(cursor: unknown): Freshness {
  return cursor === undefined || cursor === null ? "fresh" : "known";
}

function page(key: string, items: readonly object[], cursor: unknown): string {
  return pageAt(
    paginate(
      key,
      items.map((item) => JSON.stringify(item)),
    ),
    cursor,
  );
}

async function requireAllowed(caller: CallerContext, access: Access, signal?: AbortSignal): Promise<Allowed> {
  const verdict = await admit(caller, access, signal);
  if (verdict.allowed) return verdict;
  throw new RpcError(RPC_CODE.invalidParams, verdict.reason);
}
