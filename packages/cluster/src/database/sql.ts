import pg from "pg";

/** Statements on a pool or in a transaction. Any JavaScript string may be a value, and comes back unchanged. */
export class Sql {
  readonly #on: pg.Pool | pg.ClientBase;

  constructor(on: pg.Pool | pg.ClientBase) {
    this.#on = on;
  }

  async all<Row>(text: string, ...values: unknown[]): Promise<Row[]> {
    return (await this.#query(text, values)).rows;
  }

  async get<Row>(text: string, ...values: unknown[]): Promise<Row | undefined> {
    return (await this.#query(text, values)).rows[0];
  }

  /** Gives the number of rows that changed. */
  async run(text: string, ...values: unknown[]): Promise<number> {
    return (await this.#query(text, values)).rowCount ?? 0;
  }

  /** For a statement that is made up for the occasion, and so not worth preparing. */
  async once(text: string, values: unknown[]): Promise<void> {
    await this.#on.query(text, values.map(escaped));
  }

  /** Takes several statements at once, and prepares none. This is also how pg-boss joins a transaction. */
  executeSql(text: string, values?: unknown[]): Promise<pg.QueryResult> {
    return this.#on.query(text, values);
  }

  #query(text: string, values: unknown[]): Promise<pg.QueryResult> {
    if (!statementNames.has(text)) statementNames.set(text, `hooman ${statementNames.size}`);
    return this.#on.query({ name: statementNames.get(text), text, values: values.map(escaped) });
  }
}

const statementNames = new Map<string, string>();

// PostgreSQL's text holds neither NUL nor half a surrogate pair. U+0001 and four digits stand in for them.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are the point
const [UNFIT, STAND_IN] = [/[\x00\x01\p{Cs}]/gu, /\x01(.{4})/g];

function escaped(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(escaped);
  if (typeof value !== "string") return value;
  return value.replace(UNFIT, (unit) => `\x01${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function unescaped(text: string): string {
  return text.replace(STAND_IN, (_, digits) => String.fromCharCode(Number.parseInt(digits, 16)));
}

/** How columns are read. Our ids, counts and times all fit a JavaScript number. */
export function columnTypes(): pg.CustomTypesConfig {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.TEXT, unescaped);
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  return types;
}
