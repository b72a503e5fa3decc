databaseChangeLog:
  - changeSet:
      id: undoable
      author: test
      changes:
        - addColumn:
            tableName: user
            columns:
              - column: {name: mail, type: varchar(80), constraints: {unique: true}}
              - column: {name: rank, type: int, defaultValueNumeric: 3, constraints: {nullable: false}}
              - column: {name: best, type: bigint, constraints: {references: order(id), foreignKeyName: user_best}}
        - renameColumn: {tableName: user, oldColumnName: motto, newColumnName: saying}
        - addNotNullConstraint: {tableName: user, columnName: born, defaultNullValue: "1970-01-01"}
        - addDefaultValue: {tableName: user, columnName: mail, defaultValue: none}
        - addUniqueConstraint: {tableName: user, columnNames: "name, born", constraintName: same}
        - renameTable: {oldTableName: order, newTableName: bill}
        - renameView: {oldViewName: big, newViewName: large}
        - renameSequence: {oldSequenceName: ticket, newSequenceName: number}
        - createTable:
            tableName: tag
            columns:
              - column: {name: code, type: varchar(5)}
              - column: {name: label, type: varchar(20)}
              - column: {name: bill, type: bigint}
        - addPrimaryKey: {tableName: tag, columnNames: code}
        - addForeignKeyConstraint: {baseTableName: tag, baseColumnNames: bill, referencedTableName: bill, referencedColumnNames: id, constraintName: tag_bill, onDelete: SET NULL, validate: false}
        - createIndex: {tableName: tag, indexName: by_label, unique: true, clustered: true, columns: [column: {name: label}]}
  - changeSet:
      id: others
      author: test
      changes:
        - insert: {tableName: tag, columns: [column: {name: code, value: "1"}, column: {name: label, value: old}]}
        - insert: {tableName: tag, columns: [column: {name: code, value: "2"}, column: {name: label, value: second}]}
        - modifyDataType: {tableName: tag, columnName: code, newDataType: int}
        - loadUpdateData: {tableName: tag, primaryKey: code, file: labels.csv, relativeToChangelogFile: true}
        - addAutoIncrement: {tableName: tag, columnName: code, columnDataType: int}
        - insert: {tableName: tag, columns: [column: {name: label, value: new}]}
        - update: {tableName: tag, columns: [column: {name: bill, valueNumeric: 100}], where: code = 1}
        - delete: {tableName: tag, where: code = 2}
        - alterSequence: {sequenceName: number, incrementBy: 2, maxValue: 1000, cycle: true}
        - setTableRemarks: {tableName: tag, remarks: Labels}
        - setColumnRemarks: {tableName: tag, columnName: label, remarks: As shown}
        - createTable: {tableName: scratch, ifNotExists: true, columns: [column: {name: a, type: text}, column: {name: b, type: text}]}
        - mergeColumns: {tableName: scratch, column1Name: a, column2Name: b, joinString: " ", finalColumnName: c, finalColumnType: text}
        - addLookupTable: {existingTableName: scratch, existingColumnName: c, newTableName: lookup, newColumnName: c, newColumnDataType: text}
        - dropAllForeignKeyConstraints: {baseTableName: scratch}
        - dropPrimaryKey: {tableName: lookup}
        - dropTable: {tableName: lookup}
        - dropTable: {tableName: scratch, cascadeConstraints: true}
      rollback: empty
  - changeSet:
      id: skipped
      author: test
      preConditions: [onFail: MARK_RAN, not: [tableExists: {tableName: tag}]]
      changes:
        - dropTable: {tableName: user}
      rollback: empty
