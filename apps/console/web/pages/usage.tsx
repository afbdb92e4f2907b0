import type { Output } from "@hooman/daemon";
import { Group, Paper, Progress, SegmentedControl, Stack, Text } from "@mantine/core";
import { type ReactNode, useMemo } from "react";
import { useParameter } from "../data/address.ts";
import { compact, joined, money, time } from "../data/format.ts";
import { useQuery } from "../data/queries.ts";
import { BarChart } from "../parts/bar-chart.tsx";
import { Empty, Loaded, Page, Section, Tile } from "../parts/layout.tsx";

type Spending = Omit<Output<"usage.daily">[number], "day" | "date">;

interface Measure {
  readonly label: string;
  of(spending: Spending): number;
  format(value: number): string;
}

const TURNS: Measure = { label: "Turns", of: ({ turns }) => turns, format: compact };
const MEASURES: readonly Measure[] = [
  TURNS,
  { label: "Tokens", of: ({ inputTokens, outputTokens }) => inputTokens + outputTokens, format: compact },
  { label: "Cost", of: ({ usd }) => usd, format: money },
];
const DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone: "UTC" });
const EVERY = 30_000;

export default function Usage(): ReactNode {
  const [chosen, choose] = useParameter("measure", TURNS.label);
  const measure = MEASURES.find(({ label }) => label === chosen) ?? TURNS;
  return (
    <Page
      title="Usage"
      actions={
        <SegmentedControl
          size="xs"
          aria-label="Measure"
          data={MEASURES.map(({ label }) => label)}
          value={measure.label}
          onChange={choose}
        />
      }
    >
      <Loaded query={useQuery("usage.daily", { days: 30 }, EVERY)}>
        {(days) =>
          days.some(({ turns }) => turns > 0) ? (
            <>
              <Daily days={days} measure={measure} />
              <div className="columns">
                <Ranking title="By person, this month" per="user" measure={measure} />
                <Ranking title="By route, this month" per="route" measure={measure} />
              </div>
            </>
          ) : (
            <Empty title="Nothing used in the last 30 days">
              Turns, tokens and cost appear here once the agent has answered.
            </Empty>
          )
        }
      </Loaded>
      <Budgets />
    </Page>
  );
}

function Daily({ days, measure }: { days: Output<"usage.daily">; measure: Measure }): ReactNode {
  const bars = useMemo(
    () => days.map((one) => ({ label: DAY.format(new Date(one.date)), value: measure.of(one) })),
    [days, measure],
  );
  const title = `${measure.label} by day`;
  return (
    <>
      <Section title="The last 30 days">
        <div className="tiles">
          {MEASURES.map(({ label, of, format }) => (
            <Tile key={label} title={label}>
              {format(days.reduce((sum, day) => sum + of(day), 0))}
            </Tile>
          ))}
        </div>
      </Section>
      <Section title={title}>
        <Paper>
          <BarChart title={title} bars={bars} format={measure.format} />
        </Paper>
      </Section>
    </>
  );
}

function Ranking({
  title,
  per,
  measure: { of, format },
}: {
  title: string;
  per: "user" | "route";
  measure: Measure;
}): ReactNode {
  const accounts = useQuery("usage", { per, limit: 200 }, EVERY).data?.accounts ?? [];
  const top = accounts.toSorted((a, b) => of(b) - of(a)).slice(0, 10);
  const most = Math.max(...top.map(of)) || 1;
  return (
    <Section title={title}>
      <Paper component={Stack} flex={1}>
        {top.length === 0 && (
          <Text size="sm" c="dimmed">
            Nothing yet.
          </Text>
        )}
        {top.map((one) => (
          <Meter
            key={one.name}
            name={one.name}
            amount={format(of(one))}
            share={of(one) / most}
            colour="indigo.5"
          />
        ))}
      </Paper>
    </Section>
  );
}

function Budgets(): ReactNode {
  const { data } = useQuery("usage.budgets", {}, EVERY);
  return (
    data && (
      <Section title="Budgets">
        {data.length === 0 && (
          <Empty title="No budgets">Add `budgets` to config.json to limit turns or cost.</Empty>
        )}
        {data.map(({ description, turns, usd, resetsAt, spenders }) => (
          <Paper key={description} component={Stack}>
            <div>
              <Text size="sm" fw={600}>
                {description}
              </Text>
              <Text size="xs" c="dimmed">
                Resets {time(resetsAt)}
              </Text>
            </div>
            {spenders.map((one) => {
              const share = Math.max(turns ? one.turns / turns : 0, usd ? one.usd / usd : 0);
              const amount = joined(
                turns && `${one.turns} of ${turns} turns`,
                usd && `${money(one.usd)} of ${money(usd)}`,
              );
              return (
                <Meter
                  key={one.name}
                  name={one.name}
                  amount={amount}
                  share={share}
                  colour={share >= 1 ? "red.6" : share >= 0.8 ? "yellow.6" : "indigo.5"}
                />
              );
            })}
          </Paper>
        ))}
      </Section>
    )
  );
}

function Meter({
  name,
  amount,
  share,
  colour,
}: {
  name: string;
  amount: string;
  share: number;
  colour: string;
}): ReactNode {
  return (
    <div>
      <Group justify="space-between" gap="xs" mb={4}>
        <Text size="sm">{name}</Text>
        <Text size="sm" c="dimmed">
          {amount}
        </Text>
      </Group>
      <Progress aria-label={name} size="sm" color={colour} value={Math.min(100, 100 * share)} />
    </div>
  );
}
