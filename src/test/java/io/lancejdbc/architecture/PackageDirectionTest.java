package io.lancejdbc.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** SQL goes down the layers once, and dependencies point the same way. */
class PackageDirectionTest {
  private static final String ENTRY = "io.lancejdbc";
  private static final String API = "io.lancejdbc.api";
  private static final String JDBC = "io.lancejdbc.jdbc..";
  private static final String SHELL = "io.lancejdbc.shell..";
  private static final String CATALOG = "io.lancejdbc.catalog..";
  private static final String LAKEHOUSE = "io.lancejdbc.lakehouse..";
  private static final String ENGINE = "io.lancejdbc.engine..";

  /** From top to bottom. */
  private static final List<String> BELOW_DRIVER =
      List.of(
          "io.lancejdbc.session..",
          "io.lancejdbc.command..",
          "io.lancejdbc.plan..",
          "io.lancejdbc.schema..",
          "io.lancejdbc.file..",
          "io.lancejdbc.parser..",
          CATALOG,
          LAKEHOUSE,
          ENGINE);

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(place -> !place.contains("/parser/impl/"))
          .importPackages("io.lancejdbc");

  @Test
  void noLayerUsesOneAboveIt() {
    for (int layer = 1; layer < BELOW_DRIVER.size(); layer++) {
      forbid(BELOW_DRIVER.subList(layer, layer + 1), BELOW_DRIVER.subList(0, layer));
    }
    forbid(BELOW_DRIVER, List.of(ENTRY, API, JDBC, SHELL));
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("io.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void driverKnowsNoCalcite() {
    forbid(List.of(ENTRY, API, JDBC), List.of("org.apache.calcite.."));
  }

  @Test
  void engineKnowsNoCalcite() {
    forbid(List.of(ENGINE), List.of("org.apache.calcite.."));
  }

  @Test
  void onlyTheCatalogCallsLance() {
    noClasses()
        .that()
        .resideOutsideOfPackages(CATALOG, LAKEHOUSE)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.lance..")
        .check(CLASSES);
  }

  @Test
  void lakehouseClientsKnowOnlyTheNamespaceApi() {
    forbid(List.of(LAKEHOUSE), List.of(ENGINE, "org.lance", "org.apache.calcite.."));
  }

  @Test
  void shellSpeaksOnlyJdbcAndThePublicApi() {
    forbid(List.of(SHELL), BELOW_DRIVER);
    forbid(List.of(SHELL), List.of(JDBC, "org.apache.calcite..", "org.apache.arrow.."));
  }

  private static void forbid(List<String> users, List<String> used) {
    noClasses()
        .that()
        .resideInAnyPackage(users.toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(used.toArray(String[]::new))
        .check(CLASSES);
  }
}
