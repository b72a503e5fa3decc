// Reads columns with LanceDB: node reader.mjs DIRECTORY OUTPUT
// Each line of input is a table and a column, between tabs. Its batches go to the files OUTPUT/0 and
// so on as LanceDB's native layer gives them, and the answer is their number.
import * as lancedb from "@lancedb/lancedb";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";

const [directory, output] = process.argv.slice(2);
const db = await lancedb.connect(directory);

async function read(name, column) {
  const table = await db.openTable(name);
  const batches = await table.query().select([column]).nativeExecute();
  let count = 0;
  for (let batch = await batches.next(); batch; batch = await batches.next()) {
    fs.writeFileSync(path.join(output, String(count++)), batch);
  }
  table.close();
  return count;
}

for await (const line of readline.createInterface({ input: process.stdin })) {
  const answer = await read(...line.split("\t")).then(String, String);
  console.log(answer.replaceAll("\n", " "));
}
