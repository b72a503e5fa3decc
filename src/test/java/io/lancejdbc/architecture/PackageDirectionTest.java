package io.lancejdbc.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.lance.namespace.LanceNamespace;

/** SQL goes down the layers once, and dependencies point the same way. */
class PackageDirectionTest {
  private static final String ENTRY = "io.lancejdbc";
  private static final String API = "io.lancejdbc.api";
  private static final String JDBC = "io.lancejdbc.jdbc..";
  private static final String SHELL = "io.lancejdbc.shell..";
  private static final String STORAGE = "io.lancejdbc.storage..";
  private static final String SDK = "io.lancejdbc.storage.sdk..";
  private static final String SERVER = "io.lancejdbc.storage.server..";
  private static final String LAKEHOUSE = "io.lancejdbc.lakehouse..";
  private static final String ENGINE = "io.lancejdbc.engine..";

  private static final List<String> CALCITE_ADAPTER =
      List.of("io.lancejdbc.schema..", "io.lancejdbc.plan..", "io.lancejdbc.parser..");

  /** From top to bottom. */
  private static final List<String> BELOW_DRIVER =
      Stream.of(
              List.of("io.lancejdbc.session..", "io.lancejdbc.command.."),
              CALCITE_ADAPTER,
              List.of("io.lancejdbc.files..", STORAGE, LAKEHOUSE, "io.lancejdbc.format..", ENGINE))
          .flatMap(List::stream)
          .toList();

  /** The namespace API shares a package with lance-core, but is another artifact. */
  private static final DescribedPredicate<JavaClass> LANCE_CORE =
      JavaClass.Predicates.resideInAPackage("org.lance..")
          .and(
              DescribedPredicate.not(
                  JavaClass.Predicates.resideInAnyPackage(
                          "org.lance.namespace.model..",
                          "org.lance.namespace.errors..",
                          "org.lance.namespace.client..")
                      .or(JavaClass.Predicates.type(LanceNamespace.class))));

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
  void onlyTheAdapterKnowsCalcite() {
    noClasses()
        .that()
        .resideOutsideOfPackages(CALCITE_ADAPTER.toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.calcite..")
        .check(CLASSES);
  }

  @Test
  void onlyOnePackageTreeCallsLanceCore() {
    noClasses()
        .that()
        .resideOutsideOfPackage(SDK)
        .should()
        .dependOnClassesThat(LANCE_CORE)
        .check(CLASSES);
  }

  @Test
  void nothingAboveStorageKnowsHowATableIsReached() {
    noClasses()
        .that()
        .resideOutsideOfPackage(STORAGE)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(SDK, SERVER)
        .check(CLASSES);
  }

  @Test
  void noPackageHoldsSixtyClasses() {
    assertThat(
            CLASSES.stream()
                .filter(JavaClass::isTopLevelClass)
                .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting())))
        .allSatisfy((name, classes) -> assertThat(classes).as(name).isLessThan(60));
  }

  @Test
  void onlyStorageKnowsLance() {
    noClasses()
        .that()
        .resideOutsideOfPackages(STORAGE, LAKEHOUSE)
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
