package io.lancejdbc.session.metadata;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of {@code information_schema}, and their columns. */
public enum InformationView {
  SCHEMATA("catalog_name schema_name"),
  TABLES("table_catalog table_schema table_name table_type table_comment?"),
  COLUMNS(
      "table_catalog table_schema table_name column_name #ordinal_position column_default?"
          + " is_nullable data_type #character_maximum_length? #numeric_precision?"
          + " #numeric_precision_radix? #numeric_scale? #datetime_precision? column_comment?"
          + " is_identity identity_generation? identity_start? identity_increment?"
          + " identity_maximum? identity_minimum? identity_cycle?"),
  VIEWS(
      "table_catalog table_schema table_name view_definition check_option is_updatable"
          + " is_insertable_into"),
  SEQUENCES(
      "sequence_catalog sequence_schema sequence_name data_type #numeric_precision"
          + " #numeric_precision_radix #numeric_scale start_value minimum_value maximum_value"
          + " increment cycle_option"),
  TABLE_CONSTRAINTS(
      "constraint_catalog constraint_schema constraint_name table_catalog table_schema table_name"
          + " constraint_type is_deferrable initially_deferred enforced nulls_distinct?"),
  KEY_COLUMN_USAGE(
      "constraint_catalog constraint_schema constraint_name table_catalog table_schema table_name"
          + " column_name #ordinal_position #position_in_unique_constraint?"),
  REFERENTIAL_CONSTRAINTS(
      "constraint_catalog constraint_schema constraint_name unique_constraint_catalog"
          + " unique_constraint_schema unique_constraint_name match_option update_rule"
          + " delete_rule"),
  CHECK_CONSTRAINTS("constraint_catalog constraint_schema constraint_name check_clause"),
  CONSTRAINT_COLUMN_USAGE(
      "table_catalog table_schema table_name column_name constraint_catalog constraint_schema"
          + " constraint_name");

  static final String SCHEMA = "information_schema";

  /** There are no catalogs, but NULL would empty the customary joins on all parts of a name. */
  static final String CATALOG = ExecutionSettings.CATALOG;

  @SuppressWarnings("ImmutableEnumChecker") // A column is a record of immutable values.
  private final ImmutableList<TableColumn> columns;

  /**
   * Takes names separated by spaces: # goes before that of a number, and ? after one that may be
   * NULL.
   */
  InformationView(String declarations) {
    this.columns =
        Splitter.on(' ')
            .splitToStream(declarations)
            .map(InformationView::column)
            .collect(ImmutableList.toImmutableList());
  }

  private static TableColumn column(String declaration) {
    return new TableColumn(
        CharMatcher.anyOf("#?").trimFrom(declaration),
        declaration.startsWith("#") ? DataType.INTEGER : DataType.VARCHAR,
        declaration.endsWith("?"),
        null);
  }

  /** Returns the view that a reference means; null if it lies outside this schema. */
  public static @Nullable InformationView of(TableReference table) {
    if (table instanceof TableReference.Direct direct) {
      return find(view -> view.location().equals(direct.location()));
    }
    List<String> parts = table instanceof TableReference.Named named ? named.parts() : List.of();
    if (parts.size() != 2 || !parts.get(0).equalsIgnoreCase(SCHEMA)) {
      return null;
    }
    InformationView found = find(view -> view.name().equalsIgnoreCase(parts.get(1)));
    if (found == null) {
      throw SqlState.NO_SUCH_TABLE.error(
          SqlText.qualifiedName(parts)
              + " does not exist; the views are "
              + Stream.of(values())
                  .map(view -> view.location().name())
                  .collect(Collectors.joining(", ")));
    }
    return found;
  }

  private static @Nullable InformationView find(Predicate<InformationView> test) {
    return Stream.of(values()).filter(test).findFirst().orElse(null);
  }

  TableLocation location() {
    return new TableLocation(SCHEMA, name().toLowerCase(Locale.ROOT), "", Map.of());
  }

  List<TableColumn> columns() {
    return columns;
  }
}
