import { Code } from "@mantine/core";
import { createElement, Fragment, type ReactNode } from "react";

const HEADING = /^(@@ |diff |index |Index: |={5}|\+\+\+ |--- )/;
const CHANGES: Readonly<Record<string, string>> = { "+": "added", "-": "removed" };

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
      createElement(
        "span",
        { className: isPatch && HEADING.test(line) ? "heading" : CHANGES[line.charAt(isPatch ? 0 : 2)] },
        line || " ",
      ),
    );
  return createElement("pre", { className: "code" }, ...lines);
}
