databaseChangeLog:
  - include: {file: shop.xml, relativeToChangelogFile: true}
  - changeSet:
      id: tag
      author: test
      changes:
        - tagDatabase: {tag: shop}
  - include: {file: changes.yaml, relativeToChangelogFile: true}
  - include: {file: plain.sql, relativeToChangelogFile: true}
