// Changes and queries the table t with LanceDB: node turns.mjs DIRECTORY
// Each line of input is a request in JSON, and each line of output its answer.
import { createRequire } from "node:module";
import readline from "node:readline";

// One Arrow must serve both this script and LanceDB.
const require = createRequire(import.meta.url);
const lancedb = require("@lancedb/lancedb");
const { Schema } = require("apache-arrow");
const { Index } = lancedb;

const db = await lancedb.connect(process.argv[2]);

async function arrow(table, rows) {
  const fields = (await table.schema()).fields.filter((field) => field.name in rows[0]);
  return lancedb.makeArrowTable(rows, { schema: new Schema(fields) });
}

async function ids(query) {
  return (await query.select(["id"]).toArray()).map((row) => Number(row.id)).sort((a, b) => a - b);
}

const indexes = {
  BTREE: () => Index.btree(),
  BITMAP: () => Index.bitmap(),
  LABEL_LIST: () => Index.labelList(),
  INVERTED: () => Index.fts({ withPosition: true }),
  IVF_FLAT: () => Index.ivfFlat({ numPartitions: 2 }),
  IVF_PQ: () => Index.ivfPq({ numSubVectors: 8 }),
  IVF_HNSW_SQ: () => Index.hnswSq(),
};

const actions = {
  index: (table, { column, method }) => table.createIndex(column, { config: indexes[method]() }),
  insert: async (table, { rows }) => table.add(await arrow(table, rows)),
  update: async (table, { where, values }) => (await table.update({ where, values })).rowsUpdated,
  merge: async (table, { rows }) =>
    (await table.mergeInsert("id").whenMatchedUpdateAll().execute(await arrow(table, rows)))
      .numUpdatedRows,
  delete: (table, { where }) => table.delete(where),
  optimize: (table) => table.optimize(),
  filter: (table, { where }) => ids(table.query().where(where)),
  words: (table, { column, text }) =>
    ids(table.query().fullTextSearch(new lancedb.MatchQuery(text, column)).limit(100000)),
  phrase: (table, { column, text }) =>
    ids(table.query().fullTextSearch(new lancedb.PhraseQuery(text, column)).limit(100000)),
  nearest: (table, { column, vector }) =>
    ids(table.vectorSearch(vector).column(column).refineFactor(50).ef(200).limit(1)),
};

for await (const line of readline.createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const table = await db.openTable("t");
  const answer = await actions[request.action](table, request).then(
    (value) => ({ value }),
    (error) => ({ error: String(error) }),
  );
  table.close();
  console.log(JSON.stringify(answer));
}
