import { useSearchParams } from "wouter";

/** A setting of the page that lives in its address, and so survives a reload. */
export function useParameter(name: string, fallback = ""): [string, (value: string) => void] {
  const [parameters, setParameters] = useSearchParams();
  function set(value: string): void {
    const next = new URLSearchParams(parameters);
    if (value === fallback) next.delete(name);
    else next.set(name, value);
    setParameters(next, { replace: true });
  }
  return [parameters.get(name) ?? fallback, set];
}

export function addressOf(conversation: string): string {
  return `/conversation?${new URLSearchParams({ key: conversation })}`;
}
