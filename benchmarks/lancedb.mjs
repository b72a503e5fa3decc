// Searches with LanceDB for LanceDbSearcher: node lancedb.mjs PACKAGE_FOLDER CATALOG
// Each line of input is a request in JSON. Its answer is a line of the milliseconds and the ids.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { createInterface } from "node:readline";

const [packages, catalog] = process.argv.slice(2);
const lancedb = createRequire(resolve(packages, "package.json"))("@lancedb/lancedb");
const db = await lancedb.connect(catalog, { readConsistencyInterval: 0 });
const vectors = await db.openTable("vectors");
const texts = await db.openTable("texts");

for await (const line of createInterface({ input: process.stdin })) {
  const { vector, probes, words, filter } = JSON.parse(line);
  const start = performance.now();
  const search = vector
    ? vectors.vectorSearch(vector).distanceType("cosine").nprobes(probes).select(["id", "_distance"])
    : texts.query().fullTextSearch(words).select(["id", "_score"]);
  const rows = await (filter ? search.where(filter) : search).limit(10).toArrow();
  console.log([performance.now() - start, ...rows.getChild("id")].join(" "));
}
