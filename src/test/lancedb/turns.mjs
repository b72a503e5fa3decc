// Changes and queries a catalog, and mostly its table t, with LanceDB: node turns.mjs DIRECTORY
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
  appendOwnRows: async (table) => table.add(await table.query().toArrow()),
  update: async (table, { action, ...update }) => (await table.update(update)).rowsUpdated,
  merge: async (table, { rows }) =>
    (await table.mergeInsert("id").whenMatchedUpdateAll().execute(await arrow(table, rows)))
      .numUpdatedRows,
  upsert: async (table, { rows }) =>
    table
      .mergeInsert("id")
      .whenMatchedUpdateAll()
      .whenNotMatchedInsertAll()
      .execute(await arrow(table, rows)),
  delete: (table, { where }) => table.delete(where),
  optimize: (table) => table.optimize(),
  cleanUp: (table) => table.optimize({ cleanupOlderThan: new Date() }),
  tag: async (table, { tag }) => (await table.tags()).create(tag, await table.version()),
  dropTag: async (table, { tag }) => (await table.tags()).delete(tag),
  restore: (table, { tag }) => table.checkout(tag).then(() => table.restore()),
  indexes: async (table) => (await table.listIndices()).map((index) => index.name),
  rows: async (table, { tag, where }) => {
    if (tag) {
      await table.checkout(tag);
    }
    const rows = await table.query().where(where).select(["id", "n", "body"]).toArray();
    return rows.map((row) => [row.id, row.n, row.body]);
  },
  rowIds: async (table) =>
    (await table.query().select(["id"]).withRowId().toArray()).map((row) => [row.id, `${row._rowid}`]),
  filter: (table, { where }) => ids(table.query().where(where)),
  words: (table, { column, text }) =>
    ids(table.query().fullTextSearch(new lancedb.MatchQuery(text, column)).limit(100000)),
  phrase: (table, { column, text }) =>
    ids(table.query().fullTextSearch(new lancedb.PhraseQuery(text, column)).limit(100000)),
  nearest: (table, { column, vector }) =>
    ids(table.vectorSearch(vector).column(column).refineFactor(50).ef(200).limit(1)),
};

// The handle for the next action on t, which stays at the version that it was opened at.
let pinned;

const catalogActions = {
  pin: async () => void (pinned = await db.openTable("t")),
  createSchema: ({ schema }) => db.createNamespace([schema]),
  dropSchema: ({ schema }) => db.dropNamespace([schema]),
  createTable: async ({ schema, name, label }) =>
    (await db.createTable(name, [{ label }], [schema])).close(),
  dropTable: ({ schema, name }) => db.dropTable(name, [schema]),
  sum: async ({ name, column }) =>
    (await (await db.openTable(name)).query().toArray()).reduce((sum, row) => sum + Number(row[column]), 0),
  labels: async () => {
    const labels = {};
    for (const schema of (await db.listNamespaces()).namespaces) {
      labels[schema] = {};
      for (const name of (await db.listTables([schema])).tables) {
        const table = await db.openTable(name, [schema]);
        labels[schema][name] = (await table.query().toArray())[0].label;
        table.close();
      }
    }
    return labels;
  },
};

async function act(request) {
  if (request.action in catalogActions) {
    return catalogActions[request.action](request);
  }
  const table = pinned ?? (await db.openTable("t"));
  pinned = undefined;
  return actions[request.action](table, request).finally(() => table.close());
}

for await (const line of readline.createInterface({ input: process.stdin })) {
  const answer = await act(JSON.parse(line)).then(
    (value) => ({ value }),
    (error) => ({ error: String(error) }),
  );
  console.log(JSON.stringify(answer));
}
