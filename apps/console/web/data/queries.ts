import type { Input, Output } from "@hooman/daemon";
import useSWR, { type SWRResponse } from "swr";
import useSWRInfinite from "swr/infinite";
import type { Offered } from "../../src/offered.ts";
import { call } from "./client.ts";

const RETRY_MS = 2000;

/** It tries again at a steady pace, so that a page is back as soon as the daemon is. */
function polling(refreshInterval: number) {
  return {
    refreshInterval,
    dedupingInterval: 200,
    onErrorRetry: (_error: unknown, _key: unknown, _config: unknown, retry: () => void) =>
      void setTimeout(retry, RETRY_MS),
  };
}

/** An operation's output, read again `every` so many milliseconds while the page is in view. `null` asks nothing. */
export function useQuery<Name extends Offered>(
  name: Name,
  input: Input<Name> | null,
  every = 5000,
): SWRResponse<Output<Name>, Error> {
  return useSWR(input && [name, input], () => call(name, input as Input<Name>), polling(every));
}

export interface Pages<Page> {
  readonly data: Page[] | undefined;
  readonly error: Error | undefined;
  /** Loads the next page, if there is one. */
  readonly more: (() => void) | undefined;
}

/** A list that grows page by page. `after` gives what to add to the input for the next page, if there is one. */
export function usePages<Name extends Offered>(
  name: Name,
  input: Input<Name> & object,
  after: (page: Output<Name>) => object | undefined,
  every = 3000,
): Pages<Output<Name>> {
  const { data, error, setSize } = useSWRInfinite<Output<Name>, Error>(
    (_, previous) => {
      const cursor = previous ? after(previous) : {};
      return cursor ? [name, { ...input, ...cursor }] : null;
    },
    ([, page]: [Name, Input<Name>]) => call(name, page),
    { ...polling(every), revalidateAll: true },
  );
  const last = data?.at(-1);
  return { data, error, more: data && last && after(last) ? () => void setSize(data.length + 1) : undefined };
}
