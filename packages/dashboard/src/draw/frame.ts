import type { Controller } from "../controller.ts";
import { type Problem, problemsOf } from "../model/health.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { drawFooter } from "./footer.ts";
import { drawHeader, drawProblems } from "./header.ts";
import { drawLanes } from "./lanes.ts";
import { drawPage, followPage, logPage, type Page } from "./pages.ts";
import { type Pen, span } from "./pen.ts";

/** The whole screen: exactly `height` rows, none wider than the pen. */
export function drawFrame(pen: Pen, height: number, controller: Controller): string[] {
  const { snapshot, pressure } = controller.feed;
  const top = [
    ...(snapshot ? drawHeader(pen, snapshot, pressure) : [pen.row([span("Hooman", "bold")])]),
    ...drawProblems(pen, alerts(controller)),
  ];
  const bottom = drawFooter(pen, height, controller);
  const room = Math.max(0, height - top.length - bottom.length);
  const middle = snapshot ? body(pen, room, controller, snapshot) : [];
  const filled = Array.from({ length: room }, (_, y) => middle[y] ?? "");
  return [...top, ...filled, ...bottom].slice(-height);
}

function alerts({ feed, talk, view, options }: Controller): Problem[] {
  const found: Problem[] = [];
  if (options.stopping?.aborted)
    found.push({ level: "degraded", text: "Stopping. What does not finish now runs at the next start." });
  else if (feed.trouble) found.push({ level: "failing", text: feed.trouble });
  if (talk?.awaitsAnswer && view.is !== "talk")
    found.push({ level: "degraded", text: "The local chat awaits your answer. Press t." });
  return [...found, ...(feed.snapshot ? problemsOf(feed.snapshot.status) : [])];
}

function body(pen: Pen, height: number, controller: Controller, snapshot: Snapshot): string[] {
  const { scroll, card } = controller;
  const page = scroll.back > 0 && scroll.held ? scroll.held : pageOf(pen, controller, snapshot);
  if (controller.view.is === "lanes") {
    const lanes = drawLanes(pen, height, snapshot, card?.conversation);
    return card
      ? lanes
      : lanes.toSpliced(1, 0, pen.row([span("  Conversations appear here as messages arrive.", "dim")]));
  }
  if (!page) return [];
  const { rows, back } = drawPage(pen, height, page, scroll.back);
  controller.scroll = { back, held: page };
  return rows;
}

function pageOf(pen: Pen, { view, card, talk }: Controller, snapshot: Snapshot): Page | undefined {
  if (view.is === "follow") return followPage(pen, view.conversation, snapshot, card);
  if (view.is === "log") return logPage(pen, snapshot);
  return view.is === "talk" && talk
    ? { title: [span("Local chat", "bold")], paragraphs: talk.paragraphs }
    : undefined;
}
