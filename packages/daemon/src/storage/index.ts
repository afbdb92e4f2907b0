export { migrateToPostgres } from "./migrate.ts";
export { withStore } from "./offline.ts";
