import type { Output } from "@hooman/daemon";
import { counted } from "@hooman/dashboard/model";
import { Badge, Button, Group, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useParameter } from "../data/address.ts";
import { call } from "../data/client.ts";
import { joined, time } from "../data/format.ts";
import { useQuery } from "../data/queries.ts";
import { Action, useAction } from "../parts/action.tsx";
import { Empty, Loaded, More, Page, Row, Rows, Section } from "../parts/layout.tsx";
import { Search } from "../parts/search.tsx";

const PAGE = 50;

export function People(): ReactNode {
  const [filter, setFilter] = useParameter("q");
  const [shown, setShown] = useState(PAGE);
  const pairing = useQuery("status", {}).data?.servers.filter(({ pairs }) => pairs) ?? [];
  const fits = ({ name, ids }: Known): boolean =>
    [name, ...ids].join(" ").toLowerCase().includes(filter.toLowerCase());
  return (
    <Page title="People">
      {pairing.map(({ name }) => (
        <Pairing key={name} server={name} />
      ))}
      <Section title="Everyone">
        <Group>
          <Search label="Find a person" value={filter} onChange={setFilter} />
        </Group>
        <Loaded query={useQuery("people.known", {}, 0)}>
          {(people) => (
            <>
              <Rows
                empty={
                  <Empty title="Nobody here">
                    Whoever has written to the agent, or is named in config.json, is listed here.
                  </Empty>
                }
              >
                {people
                  .filter(fits)
                  .slice(0, shown)
                  .map((person) => (
                    <Person key={person.name} person={person} />
                  ))}
              </Rows>
              <More load={people.filter(fits).length > shown ? () => setShown(shown + PAGE) : undefined} />
            </>
          )}
        </Loaded>
      </Section>
    </Page>
  );
}

type Known = Output<"people.known">[number];

function Person({
  person: { name, ids, groups, operator, blocked, messages, lastSeen },
}: {
  person: Known;
}): ReactNode {
  const input = { id: ids[0] ?? name };
  return (
    <Row
      title={name}
      badge={
        blocked ? <Badge color="red">blocked</Badge> : operator && <Badge color="indigo">operator</Badge>
      }
      note={joined(
        ...ids.filter((id) => id !== name),
        ...groups,
        counted(messages, "message"),
        lastSeen && `last seen ${time(lastSeen)}`,
      )}
      actions={
        blocked ? (
          <Action run={() => call("people.unblock", input)}>Unblock</Action>
        ) : (
          !ids.includes("local:owner") && (
            <Action
              confirm={`Block ${name}? Their open messages, jobs and grants are removed.`}
              run={() => call("people.block", input)}
            >
              Block
            </Action>
          )
        )
      }
    />
  );
}

/** A code is typed and never picked from a list: having it from the person is what proves who they are. */
function Pairing({ server }: { server: string }): ReactNode {
  const [code, setCode] = useState("");
  const { busy, failure, run } = useAction();
  const pair = (): Promise<void> =>
    call("people.pair", { server, code: code.trim() }).then(() => setCode(""));
  async function revoke(user: string): Promise<void> {
    const { stillAdmitted } = await call("people.revoke", { server, user });
    if (stillAdmitted)
      window.alert(`${user} is no longer paired, but the allowlist of ${server} still admits them.`);
  }
  return (
    <Section title={`Pairing on ${server}`}>
      <Group
        component="form"
        gap="xs"
        onSubmit={(event) => {
          event.preventDefault();
          void run(pair);
        }}
      >
        <TextInput
          size="xs"
          required
          aria-label={`Pairing code for ${server}`}
          placeholder="The code that they were given"
          w="14rem"
          value={code}
          onChange={({ target }) => setCode(target.value)}
        />
        <Button type="submit" variant="filled" loading={busy}>
          Pair
        </Button>
        {failure}
      </Group>
      <Loaded query={useQuery("people.list", { server })}>
        {({ pending, paired }) => (
          <Rows
            empty={
              <Empty title="Nobody is paired">
                Someone who writes to the bot gets a code. Enter it above to admit them.
              </Empty>
            }
          >
            {[
              ...pending.map(({ user, name, code, expires_at }) => (
                <Row
                  key={code}
                  title={name ?? user}
                  badge={<Badge color="yellow">asks to pair</Badge>}
                  note={joined(user, `expires ${time(expires_at)}`)}
                />
              )),
              ...paired.map(({ user, name }) => (
                <Row
                  key={user}
                  title={name ?? user}
                  note={user}
                  actions={
                    <Action confirm={`Revoke the pairing of ${name ?? user}?`} run={() => revoke(user)}>
                      Revoke
                    </Action>
                  }
                />
              )),
            ]}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}
