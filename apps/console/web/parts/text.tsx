import { Code } from "@mantine/core";
import { createElement, Fragment, type ReactNode } from "react";

/** One of Hooman's own sentences, in which backticks mark a command. */
export function Prose({ children }: { children: string }): ReactNode {
  const parts = children.split("`").map((part, index) => (index % 2 ? createElement(Code, {}, part) : part));
  return createElement(Fragment, {}, ...parts);
}

/** A diff, with every character of it shown. A preview indents its lines by two. */
export function Diff({ children }: { children: string }): ReactNode {
  const isPatch = /^@@ /m.test(children);
  const lines = children
    .trimEnd()
    .split("\n")
    .map((line) =>
      createElement("span", { className: kindOf(isPatch ? line : line.replace(/^ {2}/, "")) }, line || " "),
    );
  return createElement("pre", { className: "code" }, ...lines);
}

function kindOf(line: string): string | undefined {
  if (/^(@@ |diff |index |Index: |={5}|\+\+\+ |--- )/.test(line)) return "heading";
  return { "+": "added", "-": "removed" }[line.charAt(0)];
}
