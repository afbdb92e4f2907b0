import type { Input, Output } from "@hooman/daemon";
import { KEY_HEADER, type Offered } from "../../src/offered.ts";

const KEY = "hooman-key";

/** The console's server has refused a request, or with status 0 could not be reached. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Stores the key that comes with the first page, and takes the used secret out of the address. */
export function keepKey(): void {
  const meta = document.querySelector<HTMLMetaElement>("meta[name=key]");
  if (meta) localStorage.setItem(KEY, meta.content);
  meta?.remove();
  if (new URLSearchParams(location.search).has("secret")) history.replaceState(null, "", "/");
}

export async function post(path: string, input: unknown, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(`/api/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json", [KEY_HEADER]: localStorage.getItem(KEY) ?? "" },
    body: JSON.stringify(input),
    signal,
  }).catch(() => {
    throw new Refusal(0, "The console cannot be reached. Is `hooman console` still running?");
  });
  if (response.ok) return response;
  const isJson = response.headers.get("content-type")?.includes("json");
  throw new Refusal(response.status, isJson ? (await response.json()).message : await response.text());
}

export async function call<Name extends Offered>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  return (await (await post(`call/${name}`, input)).json()).value;
}
