package io.lancejdbc.liquibase;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import liquibase.change.core.LoadDataChange;
import liquibase.database.Database;
import liquibase.database.core.UnsupportedDatabase;
import liquibase.datatype.DataTypeFactory;
import liquibase.datatype.DatabaseDataType;
import liquibase.datatype.LiquibaseDataType;

/** Turns the type names of changelogs, which come from many databases, into Lance's. */
public final class LanceType extends LiquibaseDataType {
  private static final String JDBC_PREFIX = "java.sql.types.";
  private static final Map<String, String> TYPES = new HashMap<>();
  private static final Set<String> SIZED =
      Set.of("VARCHAR", "VARBINARY", "DECIMAL", "FLOAT", "TIME", "TIMESTAMP", "TIMESTAMPTZ");
  private static final Map<String, String> UNSIGNED =
      Map.of("TINYINT", "SMALLINT", "SMALLINT", "INTEGER", "INTEGER", "BIGINT");
  private static final Map<String, String> SERIALS =
      Map.of("SMALLSERIAL", "SMALLINT", "SERIAL", "INTEGER", "BIGSERIAL", "BIGINT");

  /** Liquibase would garble the arguments of these, and of arrays. */
  private static final List<String> NESTED = List.of("vector", "halfvec", "struct", "map");

  /** Stands for any database to which Liquibase's own types apply. */
  private static final Database PLAIN = new UnsupportedDatabase();

  static {
    define("TINYINT", "tinyint");
    define("SMALLINT", "smallint,int2");
    define("INTEGER", "int,integer,int4,mediumint");
    define("BIGINT", "bigint,int8,integer8");
    define("SMALLSERIAL", "smallserial");
    define("SERIAL", "serial,serial4");
    define("BIGSERIAL", "bigserial,serial8");
    define("REAL", "real");
    define("FLOAT", "float");
    define("DOUBLE", "double");
    define("DECIMAL", "decimal,numeric,number");
    define("DECIMAL(19, 4)", "currency,money,smallmoney");
    define("VARCHAR", "varchar,varchar2,character varying,char,character,bpchar");
    define("VARCHAR", "nvarchar,nvarchar2,national,nchar,nchar2");
    define("VARCHAR", "clob,nclob,text,ntext,tinytext,mediumtext,longtext,xml,xmltype,sqlxml");
    define("VARCHAR", "longvarchar,longnvarchar,long varchar,long nvarchar");
    define("VARBINARY", "varbinary,binary,longvarbinary,long binary,long varbinary");
    define("BLOB", "blob,tinyblob,mediumblob,longblob,image");
    define("UUID", "uuid,uniqueidentifier");
    define("TIME", "time");
    define("TIMESTAMP", "timestamp,datetime,datetime2,smalldatetime");
    define("TIMESTAMPTZ", "timestamptz,timestamp_with_timezone,datetimeoffset");
  }

  private boolean autoIncrement;

  public LanceType() {
    super("lance", 0, Integer.MAX_VALUE);
  }

  private static void define(String type, String names) {
    Stream.of(names.split(",", -1)).forEach(name -> TYPES.put(name, type));
  }

  @Override
  public String[] getAliases() {
    return Stream.concat(TYPES.keySet().stream(), NESTED.stream())
        .flatMap(name -> Stream.of(name, JDBC_PREFIX + name, name + "[]"))
        .toArray(String[]::new);
  }

  @Override
  public int getPriority() {
    return PRIORITY_DATABASE;
  }

  @Override
  public boolean supports(Database database) {
    return database instanceof LanceDatabase;
  }

  /** Liquibase calls this for a column that gets an identity clause. */
  public void setAutoIncrement(boolean autoIncrement) {
    this.autoIncrement = autoIncrement;
  }

  @Override
  public DatabaseDataType toDatabaseDataType(Database database) {
    return new DatabaseDataType(toString());
  }

  @Override
  public String toString() {
    String written = getRawDefinition().replaceFirst("\\s*\\{.*", "").strip();
    String words =
        written.toLowerCase(Locale.ROOT).replace(JDBC_PREFIX, "").replaceFirst("\\s*\\(.*\\)", "");
    String type = TYPES.getOrDefault(words, TYPES.get(words.replaceFirst("\\s.*", "")));
    if (type == null || written.endsWith("]")) {
      return written;
    }
    if (words.matches(".* with (local )?time ?zone")) {
      return type + arguments() + " WITH TIME ZONE";
    }
    if (words.endsWith(" unsigned")) {
      type = UNSIGNED.getOrDefault(type, type);
    }
    if (autoIncrement) {
      type = SERIALS.getOrDefault(type, type);
    }
    return SIZED.contains(type) ? type + arguments() : type;
  }

  /** Leaves out units such as CHAR, and sizes such as MAX. */
  private String arguments() {
    List<String> numbers =
        Stream.of(getParameters())
            .map(parameter -> parameter.toString().replaceFirst("\\s.*", ""))
            .takeWhile(parameter -> parameter.matches("\\d{1,9}"))
            .toList();
    return numbers.isEmpty() ? "" : "(" + String.join(", ", numbers) + ")";
  }

  @Override
  public String objectToSql(Object value, Database database) {
    return plain().objectToSql(value, database);
  }

  @Override
  public Object sqlToObject(String value, Database database) {
    return plain().sqlToObject(value, database);
  }

  @Override
  public LoadDataChange.LOAD_DATA_TYPE getLoadTypeName() {
    return plain().getLoadTypeName();
  }

  private LiquibaseDataType plain() {
    return DataTypeFactory.getInstance().fromDescription(getRawDefinition(), PLAIN);
  }
}
