import type { DatabaseSync, SQLInputValue, StatementResultingChanges, StatementSync } from "node:sqlite";

/** A prepared statement that gives plain objects. `node:sqlite` takes longer to build its own row objects than to run a simple query. */
export class Statement {
  readonly #prepared: StatementSync;
  readonly #columns: readonly string[];

  constructor(connection: DatabaseSync, sql: string) {
    this.#prepared = connection.prepare(sql);
    this.#prepared.setReturnArrays(true);
    this.#columns = this.#prepared.columns().map(({ name }) => name);
  }

  get(values: readonly SQLInputValue[]): object | undefined {
    const cells = this.#prepared.get(...values);
    return cells && this.#named(cells);
  }

  all(values: readonly SQLInputValue[]): object[] {
    return this.#prepared.all(...values).map((cells) => this.#named(cells));
  }

  run(values: readonly SQLInputValue[]): StatementResultingChanges {
    return this.#prepared.run(...values);
  }

  #named(cells: Readonly<Record<number, unknown>>): object {
    const row: Record<string, unknown> = {};
    let index = 0;
    for (const name of this.#columns) row[name] = cells[index++];
    return row;
  }
}
