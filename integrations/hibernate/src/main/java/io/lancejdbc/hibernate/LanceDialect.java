package io.lancejdbc.hibernate;

import jakarta.persistence.TemporalType;
import java.util.Locale;
import java.util.Set;
import org.hibernate.boot.model.FunctionContributions;
import org.hibernate.boot.model.TypeContributions;
import org.hibernate.dialect.DatabaseVersion;
import org.hibernate.dialect.FunctionalDependencyAnalysisSupport;
import org.hibernate.dialect.FunctionalDependencyAnalysisSupportImpl;
import org.hibernate.dialect.NullOrdering;
import org.hibernate.dialect.PostgreSQLDialect;
import org.hibernate.dialect.PostgreSQLDriverKind;
import org.hibernate.dialect.RowLockStrategy;
import org.hibernate.dialect.temptable.TemporaryTableStrategy;
import org.hibernate.exception.ConstraintViolationException;
import org.hibernate.exception.spi.SQLExceptionConversionDelegate;
import org.hibernate.exception.spi.ViolatedConstraintNameExtractor;
import org.hibernate.metamodel.mapping.EntityMappingType;
import org.hibernate.metamodel.spi.RuntimeModelCreationContext;
import org.hibernate.persister.entity.AbstractEntityPersister;
import org.hibernate.query.common.TemporalUnit;
import org.hibernate.query.sqm.mutation.internal.temptable.LocalTemporaryTableInsertStrategy;
import org.hibernate.query.sqm.mutation.internal.temptable.LocalTemporaryTableMutationStrategy;
import org.hibernate.query.sqm.mutation.spi.SqmMultiTableInsertStrategy;
import org.hibernate.query.sqm.mutation.spi.SqmMultiTableMutationStrategy;
import org.hibernate.service.ServiceRegistry;
import org.hibernate.spi.NavigablePath;
import org.hibernate.sql.ast.internal.PessimisticLockKind;
import org.hibernate.sql.ast.spi.LockingClauseStrategy;
import org.hibernate.tool.schema.extract.internal.InformationExtractorJdbcDatabaseMetaDataImpl;
import org.hibernate.tool.schema.extract.spi.ExtractionContext;
import org.hibernate.tool.schema.extract.spi.InformationExtractor;
import org.jspecify.annotations.Nullable;

/**
 * The dialect of Lance JDBC. The driver takes PostgreSQL's spellings, so this holds only what
 * differs. Being PostgreSQL's dialect also gives it the types and functions of hibernate-vector.
 */
public class LanceDialect extends PostgreSQLDialect {
  /** The release of PostgreSQL whose SQL the driver is closest to. */
  private static final DatabaseVersion POSTGRESQL = DatabaseVersion.make(15);

  private static final String VERSION_SELECT =
      " as " + AbstractEntityPersister.VERSION_COLUMN_ALIAS + " from ";

  public LanceDialect() {
    super(POSTGRESQL, PostgreSQLDriverKind.OTHER);
  }

  @Override
  protected String columnType(int code) {
    String own = ColumnTypes.name(code);
    return own == null ? super.columnType(code) : own;
  }

  @Override
  public void contributeTypes(TypeContributions types, ServiceRegistry services) {
    super.contributeTypes(types, services);
    ColumnTypes.register(types.getTypeConfiguration(), this);
  }

  @Override
  public boolean equivalentTypes(int mapped, int stored) {
    return super.equivalentTypes(mapped, stored)
        || super.equivalentTypes(ColumnTypes.storedAs(mapped), stored);
  }

  @Override
  public void initializeFunctionRegistry(FunctionContributions functions) {
    super.initializeFunctionRegistry(functions);
    HqlFunctions.register(functions);
  }

  @Override
  public long getFractionalSecondPrecisionInNanos() {
    return 1;
  }

  @Override
  @SuppressWarnings({"deprecation", "removal"})
  public String timestampaddPattern(
      TemporalUnit unit,
      TemporalType type,
      org.hibernate.query.sqm.@Nullable IntervalType interval) {
    if (interval != null) {
      return "(?2+?3)";
    }
    // Seconds may have a fraction.
    return unit == TemporalUnit.SECOND
        ? "(?3+(?2)*interval '1 second')"
        : "timestampadd(" + name(unit) + ",?2,?3)";
  }

  @Override
  @SuppressWarnings("deprecation")
  public String timestampdiffPattern(
      @Nullable TemporalUnit unit, TemporalType from, TemporalType to) {
    return unit == null ? "(?3-?2)" : "timestampdiff(" + name(unit) + ",?2,?3)";
  }

  private static String name(TemporalUnit unit) {
    return unit == TemporalUnit.NATIVE ? "nanosecond" : unit.name().toLowerCase(Locale.ROOT);
  }

  @Override
  @SuppressWarnings("removal")
  protected LockingClauseStrategy buildLockingClauseStrategy(
      PessimisticLockKind kind,
      RowLockStrategy rows,
      org.hibernate.LockOptions options,
      Set<NavigablePath> roots) {
    return new LockClause(this, kind, options, roots);
  }

  /**
   * Locks the row whose version Hibernate reads again for an optimistic lock. A plain read would
   * give the version of the transaction's snapshot, and never notice a change.
   */
  @Override
  public String transformSelectString(String select) {
    return select.contains(VERSION_SELECT) ? select + " for share" : select;
  }

  @Override
  public NullOrdering getNullOrdering() {
    return NullOrdering.LAST;
  }

  @Override
  public FunctionalDependencyAnalysisSupport getFunctionalDependencyAnalysisSupport() {
    return FunctionalDependencyAnalysisSupportImpl.NONE;
  }

  @Override
  public boolean supportsRecursiveCycleClause() {
    return false;
  }

  @Override
  public boolean supportsRecursiveCycleUsingClause() {
    return false;
  }

  @Override
  public boolean supportsRecursiveSearchClause() {
    return false;
  }

  @Override
  public boolean supportsNonQueryWithCTE() {
    return false;
  }

  @Override
  public boolean supportsUserDefinedTypes() {
    return false;
  }

  @Override
  protected boolean supportsMinMaxOnUuid() {
    return true;
  }

  /** An updated row moves, so nothing but its key finds it again. */
  @Override
  public @Nullable String rowId(String name) {
    return null;
  }

  @Override
  public TemporaryTableStrategy getLocalTemporaryTableStrategy() {
    return new TemporaryTables();
  }

  @Override
  public SqmMultiTableMutationStrategy getFallbackSqmMutationStrategy(
      EntityMappingType entity, RuntimeModelCreationContext context) {
    return new LocalTemporaryTableMutationStrategy(entity, context);
  }

  @Override
  public SqmMultiTableInsertStrategy getFallbackSqmInsertStrategy(
      EntityMappingType entity, RuntimeModelCreationContext context) {
    return new LocalTemporaryTableInsertStrategy(entity, context);
  }

  @Override
  public InformationExtractor getInformationExtractor(ExtractionContext context) {
    return new InformationExtractorJdbcDatabaseMetaDataImpl(context);
  }

  @Override
  public ViolatedConstraintNameExtractor getViolatedConstraintNameExtractor() {
    return Violations::name;
  }

  @Override
  public SQLExceptionConversionDelegate buildSQLExceptionConversionDelegate() {
    SQLExceptionConversionDelegate others = super.buildSQLExceptionConversionDelegate();
    return (failure, message, sql) -> {
      ConstraintViolationException violation = Violations.convert(failure, message, sql);
      return violation == null ? others.convert(failure, message, sql) : violation;
    };
  }
}
