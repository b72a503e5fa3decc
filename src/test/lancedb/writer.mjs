// Writes tables with LanceDB: node writer.mjs DIRECTORY ROWS
// Each line of input is an action, a table and arguments, between tabs. ROWS is an Arrow IPC file,
// which goes to LanceDB's native layer as it is, since Arrow for JavaScript lacks some types.
import fs from "node:fs";
import readline from "node:readline";
import * as lancedb from "@lancedb/lancedb";

const [directory, rows] = process.argv.slice(2);
const db = await lancedb.connect(directory);

const changes = {
  append: (table) => table.inner.add(fs.readFileSync(rows), "append"),
  delete: (table, filter) => table.delete(filter),
  addColumn: (table, name, valueSql) => table.addColumns([{ name, valueSql }]),
  dropColumn: (table, column) => table.dropColumns([column]),
  index: (table, column) => table.createIndex(column),
};

async function run(action, name, ...values) {
  if (action === "create") {
    const options = { new_table_data_storage_version: values[0], new_table_enable_stable_row_ids: values[1] };
    (await db.inner.createTable(name, fs.readFileSync(rows), "create", [], options)).close();
  } else {
    const table = await db.openTable(name);
    await changes[action](table, ...values);
    table.close();
  }
}

for await (const line of readline.createInterface({ input: process.stdin })) {
  const answer = await run(...line.split("\t")).then(() => "done", String);
  console.log(answer.replaceAll("\n", " "));
}
