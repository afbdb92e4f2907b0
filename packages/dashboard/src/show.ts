import { Controller, type DashboardOptions } from "./controller.ts";
import { drawFrame } from "./draw/frame.ts";
import { Pen } from "./draw/pen.ts";
import { FullScreen, type Terminal } from "./terminal.ts";

/** Changes that come this close together share a frame. */
const SETTLE_MS = 10;

export interface Dashboard {
  /** Settles once the terminal is as it was before. Rejects if the dashboard ended by a fault of its own. */
  readonly closed: Promise<void>;
  close(): void;
}

/** Takes over the terminal until the dashboard is closed or the process ends. */
export function showDashboard(terminal: Terminal, options: DashboardOptions): Dashboard {
  const { output } = terminal;
  const { promise: closed, resolve, reject } = Promise.withResolvers<void>();
  let open = true;
  let pending: NodeJS.Timeout | undefined;
  const pen = new Pen(0, output.hasColors());
  const controller = new Controller(options, pen, changed);
  const screen = new FullScreen(terminal, controller);

  function changed(): void {
    if (open) pending ??= setTimeout(draw, SETTLE_MS);
  }

  function draw(): void {
    pending = undefined;
    // Frames for a terminal that takes none would pile up in memory.
    if (output.writableNeedDrain) return;
    try {
      screen.draw(drawFrame(pen.narrowed((output.columns || 80) - 1), output.rows || 24, controller));
    } catch (error) {
      reject(error);
      close();
    }
  }

  function close(): void {
    if (!open) return;
    open = false;
    clearTimeout(pending);
    output.off("resize", changed).off("drain", changed);
    controller.close();
    screen.close();
    resolve();
  }

  output.on("resize", changed).on("drain", changed);
  draw();
  return { closed, close };
}
