<?xml version="1.0" encoding="UTF-8"?>
<databaseChangeLog xmlns="http://www.liquibase.org/xml/ns/dbchangelog"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://www.liquibase.org/xml/ns/dbchangelog http://www.liquibase.org/xml/ns/dbchangelog/dbchangelog-latest.xsd">
  <changeSet id="tables" author="test">
    <preConditions><dbms type="lance"/><not><tableExists tableName="user"/></not></preConditions>
    <createSequence sequenceName="ticket" startValue="100" incrementBy="1" cacheSize="2"/>
    <createTable tableName="user" remarks="Who's buying">
      <column name="id" type="bigint" autoIncrement="true" startWith="10" incrementBy="5"><constraints primaryKey="true"/></column>
      <column name="name" type="varchar(40)" remarks="as shown"><constraints nullable="false" unique="true"/></column>
      <column name="token" type="uuid" defaultValueComputed="gen_random_uuid()"/>
      <column name="taste" type="vector(3)"/>
      <column name="active" type="boolean" defaultValueBoolean="true"/>
      <column name="motto" type="text" defaultValue="it's fine"/>
      <column name="born" type="date" defaultValueDate="2000-01-02"/>
      <column name="joined" type="timestamp" defaultValueComputed="CURRENT_TIMESTAMP"/>
    </createTable>
    <createTable tableName="order">
      <column name="id" type="bigint" defaultValueSequenceNext="ticket"><constraints primaryKey="true" primaryKeyName="pk_order"/></column>
      <column name="user" type="bigint"><constraints foreignKeyName="order_user" referencedTableName="user" referencedColumnNames="id" deleteCascade="true" deferrable="true" initiallyDeferred="true"/></column>
      <column name="total" type="decimal(9,2)" defaultValueNumeric="1.5"/>
    </createTable>
    <createIndex tableName="order" indexName="by_user"><column name="user"/><column name="total" descending="true"/></createIndex>
    <createView viewName="totals">SELECT name, total FROM "user" u JOIN "order" o ON o."user" = u.id</createView>
    <createView viewName="big" replaceIfExists="true">SELECT * FROM totals WHERE total > 15</createView>
  </changeSet>
  <changeSet id="rows" author="test">
    <preConditions>
      <tableExists tableName="USER"/>
      <columnExists tableName="user" columnName="Taste"/>
      <not><columnExists tableName="user" columnName="missing"/></not>
      <viewExists viewName="BIG"/>
      <sequenceExists sequenceName="ticket"/>
      <indexExists indexName="by_user"/>
      <indexExists tableName="ORDER" columnNames="user, total"/>
      <primaryKeyExists tableName="ORDER"/>
      <foreignKeyConstraintExists foreignKeyName="order_user" foreignKeyTableName="ORDER"/>
      <uniqueConstraintExists tableName="user" columnNames="name"/>
      <not><uniqueConstraintExists tableName="user" constraintName="missing"/></not>
      <tableIsEmpty tableName="user"/>
      <sqlCheck expectedResult="0">SELECT count(*) FROM totals</sqlCheck>
    </preConditions>
    <loadData tableName="user" file="users.csv" relativeToChangelogFile="true"/>
    <insert tableName="order"><column name="user" valueNumeric="10"/><column name="total" valueNumeric="20"/></insert>
    <insert tableName="order"><column name="id" valueSequenceNext="ticket"/><column name="user" valueNumeric="15"/></insert>
  </changeSet>
</databaseChangeLog>
