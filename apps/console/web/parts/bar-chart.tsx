import { useComputedColorScheme } from "@mantine/core";
import { BarController, BarElement, CategoryScale, Chart, LinearScale, Tooltip } from "chart.js";
import { type ReactNode, useEffect, useRef } from "react";

Chart.register(BarController, BarElement, CategoryScale, LinearScale, Tooltip);

interface BarChartProps {
  readonly title: string;
  readonly bars: readonly { readonly label: string; readonly value: number }[];
  format(value: number): string;
}

export function BarChart({ title, bars, format }: BarChartProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const isDark = useComputedColorScheme() === "dark";
  useEffect(() => {
    if (!canvas.current) return undefined;
    const [bar, color, line] = isDark ? ["#748ffc", "#a6a6a6", "#383838"] : ["#4c6ef5", "#59626c", "#e9ecef"];
    const chart = new Chart(canvas.current, {
      type: "bar",
      data: {
        labels: bars.map(({ label }) => label),
        datasets: [{ data: bars.map(({ value }) => value), backgroundColor: bar, borderRadius: 3 }],
      },
      options: {
        animation: false,
        maintainAspectRatio: false,
        interaction: { mode: "index", intersect: false },
        plugins: {
          tooltip: { displayColors: false, callbacks: { label: ({ raw }) => format(Number(raw)) } },
        },
        scales: {
          x: {
            grid: { display: false },
            ticks: { color, maxRotation: 0, maxTicksLimit: 8, autoSkipPadding: 16 },
          },
          y: {
            border: { display: false },
            grid: { color: line },
            ticks: { color, maxTicksLimit: 5, callback: (value) => format(Number(value)) },
          },
        },
      },
    });
    return () => chart.destroy();
  }, [bars, format, isDark]);
  const inWords = bars
    .filter(({ value }) => value > 0)
    .map(({ label, value }) => `${label}: ${format(value)}`);
  return (
    <div
      role="img"
      aria-label={`${title}. ${inWords.join(", ")}`}
      style={{ position: "relative", height: 220 }}
    >
      <canvas ref={canvas} />
    </div>
  );
}
