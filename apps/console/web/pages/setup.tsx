import type { Finding } from "@hooman/daemon/checks";
import { Badge, Button, Paper, Text } from "@mantine/core";
import type { ReactNode } from "react";
import useSWRImmutable from "swr/immutable";
import { post } from "../data/client.ts";
import { useQuery } from "../data/queries.ts";
import { Loaded, Page, Row, Rows, Section } from "../parts/layout.tsx";
import { Prose } from "../parts/text.tsx";

const LEVELS = { problem: "red", warning: "yellow", ok: "green" } as const;

export function Setup(): ReactNode {
  // A check starts each agent, so it is repeated only on request.
  const doctor = useSWRImmutable<Finding[], Error>("doctor", async () => (await post("doctor", {})).json(), {
    shouldRetryOnError: false,
  });
  return (
    <Page
      title="Set-up"
      actions={
        <Button loading={doctor.isValidating} onClick={() => doctor.mutate()}>
          Check again
        </Button>
      }
    >
      <Section title="Checks">
        <Loaded query={doctor}>
          {(findings) => (
            <Rows>
              {Object.keys(LEVELS)
                .flatMap((level) => findings.filter((finding) => finding.level === level))
                .map(({ level, subject, text }) => (
                  <Row
                    key={subject + text}
                    title={subject}
                    badge={<Badge color={LEVELS[level]}>{level}</Badge>}
                    note={<Prose>{text}</Prose>}
                  />
                ))}
            </Rows>
          )}
        </Loaded>
      </Section>
      <Section title="Configuration in force">
        <Loaded query={useQuery("config.show", {})}>
          {(config) => (
            <Paper>
              <Text size="xs" c="dimmed" mb="xs">
                Defaults are filled in, durations are milliseconds, and secrets are hidden.
              </Text>
              <pre className="code">{JSON.stringify(config, null, 2)}</pre>
            </Paper>
          )}
        </Loaded>
      </Section>
    </Page>
  );
}
