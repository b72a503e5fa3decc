// Builds the fixture `blobs` with release 0.1.0's standalone jar and @lancedb/lancedb 0.40.0:
//   node blobs.mjs JAR
// Each writes an empty blob first in its file, a NULL and three bytes. LanceDB adds a file of NULL.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';

const lancedb = createRequire(import.meta.url)('@lancedb/lancedb');

const dir = new URL('blobs', import.meta.url).pathname;
fs.rmSync(dir, { recursive: true, force: true });
fs.mkdirSync(dir);
execFileSync('java', ['-jar', process.argv[2], 'jdbc:lance:' + dir, '-e', `
  CREATE TABLE mixed (id INT, b BLOB) WITH (file_version = '2.2');
  INSERT INTO mixed VALUES (1, x''), (2, NULL), (3, x'616263')`]);

const table = await (await lancedb.connect(dir)).openTable('mixed');
await table.add([{ id: 4, b: Buffer.alloc(0) }, { id: 5, b: null }, { id: 6, b: Buffer.from('def') }]);
await table.add([{ id: 7, b: null }]);
