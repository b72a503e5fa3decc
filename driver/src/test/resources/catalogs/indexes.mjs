// Adds tables with unusual indexes to the fixture `indexes`: node indexes.mjs DIRECTORY new|old
// Run it as `new` with @lancedb/lancedb 0.40.0 (Lance 13), and as `old` with 0.22.3 (Lance 0.39).
import { createRequire } from "node:module";

const lancedb = createRequire(import.meta.url)("@lancedb/lancedb");
const { Index } = lancedb;
const db = await lancedb.connect(process.argv[2]);

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const texts = (...all) => all.map((text, id) => ({ id, text }));
const points = Array.from({ length: 300 }, (_, id) => ({
  id,
  kind: "k" + (id % 4),
  tags: ["t" + (id % 3)],
  text: `fox word${id}`,
  vector: Array.from({ length: 8 }, () => Math.fround(random())),
}));

async function indexed(name, rows, indexes, options) {
  const table = await db.createTable(name, rows, options);
  for (const [column, config] of Object.entries(indexes)) {
    await table.createIndex(column, { config });
  }
  return table;
}

if (process.argv[3] === "old") {
  await indexed("old", points, {
    id: Index.btree(),
    kind: Index.bitmap(),
    tags: Index.labelList(),
    text: Index.fts(),
    vector: Index.ivfPq({ numSubVectors: 8, numPartitions: 1 }),
  });
} else {
  const vectors = points.map(({ id, vector }) => ({ id, vector }));
  await indexed("hnsw_pq", vectors, { vector: Index.hnswPq({ numSubVectors: 8 }) });
  await indexed("stop_words", texts("the fox", "a dog"), { text: Index.fts({ customStopWords: ["fox"] }) });
  await indexed("ngram", texts("foxglove", "dogwood"), { text: Index.fts({ baseTokenizer: "ngram" }) });
  await indexed("dutch", texts("de boeken", "een huis"), { text: Index.fts({ language: "Dutch" }) });
  await indexed("stems", texts("what the university added", "an internal fox", "the intern"), { text: Index.fts() });

  // The even rows keep their ids in the update, and the compaction puts them after the odd ones.
  const stable = { storageOptions: { newTableEnableStableRowIds: "true" } };
  const table = await indexed("interleaved", points, { text: Index.fts(), vector: Index.ivfFlat() }, stable);
  await table.update({ where: "id % 2 = 0", values: { kind: "even" } });
  await table.optimize({ cleanupOlderThan: new Date() });
}
