/** A server's key as it appears in tool names and rules: `My Files` becomes `my_files`. */
export function serverSlug(key: string): string {
  return key.toLowerCase().replace(/[^a-z0-9]+/g, "_");
}

/** Whether the whole of `text` fits `pattern`, in which `*` stands for any run of characters. */
export function matchesPattern(pattern: string, text: string): boolean {
  let position = pattern.indexOf("*");
  if (position === -1) return pattern === text;
  if (!text.startsWith(pattern.slice(0, position))) return false;
  const rest = pattern.slice(position + 1).split("*");
  const last = rest.pop() ?? "";
  for (const part of rest) {
    const found = text.indexOf(part, position);
    if (found === -1) return false;
    position = found + part.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}

/**
 * Whether `pattern` names a tool: `server__tool` by one of the server's `spellings`, which are its key and
 * its slug unless given, or the bare name of a tool that has no server.
 */
export function matchesTool(
  pattern: string,
  { server, tool }: { readonly server?: string; readonly tool: string },
  spellings?: readonly string[],
): boolean {
  if (server === undefined) return matchesPattern(pattern, tool);
  return (spellings ?? [server, serverSlug(server)]).some((name) => {
    let divide = pattern.indexOf("__");
    if (divide === -1) return matchesPattern(pattern, `${name}__${tool}`);
    // The halves are matched apart, or `jira__*` would also take in a server called `jira__admin`.
    for (; divide !== -1; divide = pattern.indexOf("__", divide + 1)) {
      if (matchesPattern(pattern.slice(0, divide), name) && matchesPattern(pattern.slice(divide + 2), tool))
        return true;
    }
    return false;
  });
}
