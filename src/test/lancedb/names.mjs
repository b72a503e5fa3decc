// Tries to create the schemas n0, n1, … with LanceDB: node names.mjs DIRECTORY COUNT
// It prints those that it got, each with a table t in it, and then the tables of the schema s.
import * as lancedb from "@lancedb/lancedb";

const [directory, count] = process.argv.slice(2);
const db = await lancedb.connect(directory);
await db.createNamespace(["started"]);

for (let i = 0; i < Number(count); i++) {
  const name = `n${i}`;
  try {
    await db.createNamespace([name]);
  } catch (error) {
    if (!/already exists|concurrent/i.test(error.message)) {
      throw error;
    }
    continue;
  }
  await db.createTable("t", [{ id: i }], [name]);
  console.log(name);
}
await db.dropTable("dropped", ["s"]);
console.log((await db.listTables(["s"])).tables.join(" "));
