import type { Spending } from "@hooman/router";

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** Such as `42s`, `5m`, `3h 20m` or `12d 4h`. */
export function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes === 0) return `${seconds}s`;
  if (hours === 0) return `${minutes}m`;
  return hours < 24 ? `${hours}h ${minutes % 60}m` : `${Math.floor(hours / 24)}d ${hours % 24}h`;
}

/** Without seconds, so that a screen on which nothing happens is not drawn again every second. */
export function roughly(ms: number): string {
  return ms < 60_000 ? "<1m" : duration(ms);
}

/** To the cent, unless it is less than one. */
export function dollars(usd: number): string {
  return usd.toFixed(usd < 0.01 ? 4 : 2);
}

/** The tokens and the cost, each only if the agent reports it. */
export function spent({ inputTokens, outputTokens, usd }: Spending): string[] {
  const tokens = inputTokens + outputTokens;
  return [...(tokens > 0 ? [`${compact(tokens)} tok`] : []), ...(usd > 0 ? [`$${dollars(usd)}`] : [])];
}

function compact(count: number): string {
  if (count < 1000) return String(Math.round(count));
  return count < 999_950 ? `${(count / 1e3).toFixed(1)}k` : `${(count / 1e6).toFixed(1)}M`;
}
