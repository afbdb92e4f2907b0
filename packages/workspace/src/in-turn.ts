/** Runs `action` after the earlier ones under the same key. `busy` has the end of each key's last. */
export function inTurn<T>(
  busy: Map<string, Promise<unknown>>,
  key: string,
  action: () => Promise<T>,
): Promise<T> {
  const result = Promise.resolve(busy.get(key)).then(action);
  const over: Promise<unknown> = result
    .catch(() => {}) // Its caller has the error.
    .finally(() => busy.get(key) === over && busy.delete(key));
  busy.set(key, over);
  return result;
}
