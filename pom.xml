<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.lancejdbc</groupId>
  <artifactId>lance-jdbc-parent</artifactId>
  <version>0.2.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Lance JDBC parent</name>
  <description>A JDBC driver that makes Lance tables an embedded SQL database.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <modules>
    <module>engine</module>
    <module>format</module>
    <module>lakehouse</module>
    <module>storage</module>
    <module>files</module>
    <module>calcite-adapter</module>
    <module>session</module>
    <module>driver</module>
    <module>integrations/flyway</module>
    <module>integrations/liquibase</module>
    <module>integrations/rag</module>
    <module>integrations/langchain4j</module>
    <module>integrations/spring-ai</module>
    <module>integrations/hibernate</module>
    <module>integrations/spark</module>
    <module>integrations/spring</module>
    <module>shell</module>
    <module>src/test</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>

    <arrow.version>18.3.0</arrow.version>
    <aws.version>2.59.7</aws.version>
    <calcite.version>1.42.0</calcite.version>
    <lance.version>7.0.0</lance.version>
    <lance-namespace.version>0.7.7</lance-namespace.version>
    <protobuf.version>3.25.8</protobuf.version>
    <slf4j.version>2.0.17</slf4j.version>

    <!-- The last release of google-java-format that runs on JDK 17. -->
    <formatter.release>1.28.0</formatter.release>

    <!-- Named one by one, so that a newer JDK's additions do not fail the build. -->
    <javac.lint>-Xlint:cast,deprecation,dep-ann,divzero,empty,fallthrough,finally,overloads,overrides,rawtypes,removal,static,unchecked,varargs</javac.lint>

    <error-prone.skip>false</error-prone.skip>

    <!-- An odd zone and locale expose code that leans on the defaults. -->
    <test.jvm.flags>-Duser.timezone=Asia/Kathmandu -Duser.language=tr -Duser.country=TR</test.jvm.flags>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>2.18.6</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.4</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>io.lancejdbc</groupId>
        <artifactId>lance-jdbc-engine</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.lancejdbc</groupId>
        <artifactId>lance-jdbc-format</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.lancejdbc</groupId>
        <artifactId>lance-jdbc-catalogs</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.lancejdbc</groupId>
        <artifactId>lance-jdbc-storage</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.lancejdbc</groupId>
        <artifactId>lance-jdbc-storage</artifactId>
        <version>${project.version}</version>
        <type>test-jar</type>
      </dependency>
      <dependency>
        <groupId>io.lancejdbc</groupId>
        <artifactId>lance-jdbc-files</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.lancejdbc</groupId>
        <artifactId>lance-jdbc-calcite-adapter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.lancejdbc</groupId>
        <artifactId>lance-jdbc-session</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.lancejdbc</groupId>
        <artifactId>lance-jdbc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.lancejdbc</groupId>
        <artifactId>lance-jdbc-shell</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.arrow</groupId>
        <artifactId>arrow-vector</artifactId>
        <version>${arrow.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.arrow</groupId>
        <artifactId>arrow-memory-core</artifactId>
        <version>${arrow.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.arrow</groupId>
        <artifactId>arrow-memory-unsafe</artifactId>
        <version>${arrow.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.arrow</groupId>
        <artifactId>arrow-c-data</artifactId>
        <version>${arrow.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.arrow</groupId>
        <artifactId>arrow-dataset</artifactId>
        <version>${arrow.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.parquet</groupId>
        <artifactId>parquet-format-structures</artifactId>
        <version>1.17.1</version>
        <exclusions>
          <!-- It only marks code as generated, and its licence is copyleft. -->
          <exclusion>
            <groupId>javax.annotation</groupId>
            <artifactId>javax.annotation-api</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
      <dependency>
        <groupId>org.apache.calcite</groupId>
        <artifactId>calcite-core</artifactId>
        <version>${calcite.version}</version>
        <exclusions>
          <!-- Only pools of XA connections need it, and its licence is copyleft. -->
          <exclusion>
            <groupId>jakarta.transaction</groupId>
            <artifactId>jakarta.transaction-api</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
      <dependency>
        <groupId>org.apache.calcite.avatica</groupId>
        <artifactId>avatica-core</artifactId>
        <version>1.28.0</version>
      </dependency>
      <dependency>
        <groupId>com.google.protobuf</groupId>
        <artifactId>protobuf-java</artifactId>
        <version>${protobuf.version}</version>
      </dependency>
      <!-- The last line of releases that runs on Java 17. -->
      <dependency>
        <groupId>io.airlift</groupId>
        <artifactId>aircompressor</artifactId>
        <version>2.0.3</version>
      </dependency>
      <dependency>
        <groupId>org.roaringbitmap</groupId>
        <artifactId>RoaringBitmap</artifactId>
        <version>1.6.30</version>
      </dependency>
      <dependency>
        <groupId>org.lance</groupId>
        <artifactId>lance-core</artifactId>
        <version>${lance.version}</version>
        <exclusions>
          <exclusion>
            <groupId>org.apache.arrow</groupId>
            <artifactId>arrow-memory-netty</artifactId>
          </exclusion>
          <!-- calcite-adapter supplies the one class that lance-core calls, with a cache. -->
          <exclusion>
            <groupId>org.questdb</groupId>
            <artifactId>jar-jni</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
      <dependency>
        <groupId>org.lance</groupId>
        <artifactId>lance-namespace-core</artifactId>
        <version>${lance-namespace.version}</version>
      </dependency>
      <dependency>
        <groupId>org.lance</groupId>
        <artifactId>lance-namespace-apache-client</artifactId>
        <version>${lance-namespace.version}</version>
        <exclusions>
          <!-- Declared but never used; it would bring JAXB along. -->
          <exclusion>
            <groupId>com.fasterxml.jackson.jaxrs</groupId>
            <artifactId>jackson-jaxrs-json-provider</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
      <dependency>
        <groupId>net.java.dev.jna</groupId>
        <artifactId>jna</artifactId>
        <version>5.18.1</version>
      </dependency>
      <!-- The last line of releases that runs on Java 17. -->
      <dependency>
        <groupId>org.apache.lucene</groupId>
        <artifactId>lucene-analysis-common</artifactId>
        <version>9.12.3</version>
      </dependency>
      <dependency>
        <groupId>com.google.guava</groupId>
        <artifactId>guava</artifactId>
        <version>33.4.8-jre</version>
      </dependency>
      <dependency>
        <groupId>com.google.re2j</groupId>
        <artifactId>re2j</artifactId>
        <version>1.8</version>
      </dependency>
      <dependency>
        <groupId>org.jspecify</groupId>
        <artifactId>jspecify</artifactId>
        <version>1.0.0</version>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-api</artifactId>
        <version>${slf4j.version}</version>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-nop</artifactId>
        <version>${slf4j.version}</version>
      </dependency>

      <!-- Libraries of which the ones above ask for several versions. -->
      <dependency>
        <groupId>com.azure</groupId>
        <artifactId>azure-json</artifactId>
        <version>1.5.1</version>
      </dependency>
      <dependency>
        <groupId>com.google.code.gson</groupId>
        <artifactId>gson</artifactId>
        <version>2.14.0</version>
      </dependency>
      <dependency>
        <groupId>com.google.errorprone</groupId>
        <artifactId>error_prone_annotations</artifactId>
        <version>2.36.0</version>
      </dependency>
      <dependency>
        <groupId>com.microsoft.azure</groupId>
        <artifactId>msal4j</artifactId>
        <version>1.23.1</version>
      </dependency>
      <dependency>
        <groupId>io.grpc</groupId>
        <artifactId>grpc-context</artifactId>
        <version>1.70.0</version>
      </dependency>
      <dependency>
        <groupId>net.java.dev.jna</groupId>
        <artifactId>jna-platform</artifactId>
        <version>5.18.1</version>
      </dependency>
      <dependency>
        <groupId>commons-codec</groupId>
        <artifactId>commons-codec</artifactId>
        <version>1.18.0</version>
      </dependency>
      <dependency>
        <groupId>commons-io</groupId>
        <artifactId>commons-io</artifactId>
        <version>2.20.0</version>
      </dependency>
      <dependency>
        <groupId>commons-logging</groupId>
        <artifactId>commons-logging</artifactId>
        <version>1.3.5</version>
      </dependency>
      <dependency>
        <groupId>org.apache.commons</groupId>
        <artifactId>commons-lang3</artifactId>
        <version>3.18.0</version>
      </dependency>
      <dependency>
        <groupId>org.apache.httpcomponents.client5</groupId>
        <artifactId>httpclient5</artifactId>
        <version>5.5</version>
      </dependency>
      <dependency>
        <groupId>org.apache.httpcomponents.core5</groupId>
        <artifactId>httpcore5</artifactId>
        <version>5.3.5</version>
      </dependency>
      <dependency>
        <groupId>org.jooq</groupId>
        <artifactId>joou-java-6</artifactId>
        <version>0.9.5</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-antrun-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <parameters>true</parameters>
            <proc>none</proc>
          </configuration>
          <executions>
            <execution>
              <id>default-testCompile</id>
              <configuration>
                <compilerArgs>
                  <arg>${javac.lint}</arg>
                  <arg>-Werror</arg>
                </compilerArgs>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <archive>
              <manifest>
                <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
              </manifest>
              <manifestEntries>
                <Automatic-Module-Name>${module.name}</Automatic-Module-Name>
              </manifestEntries>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <!-- The tests are short, so the optimizing JIT would cost more than it saves. -->
            <argLine>${test.jvm.flags} -XX:TieredStopAtLevel=1</argLine>
            <forkCount>2</forkCount>
            <environmentVariables>
              <!-- A storage client that lacks a key must not ask the machine's cloud for one. -->
              <AWS_EC2_METADATA_DISABLED>true</AWS_EC2_METADATA_DISABLED>
            </environmentVariables>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>

    <!-- The checks. All run in the verify phase, which keeps "mvn package" quick. -->
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.7.0</version>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <dependencyConvergence/>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <inherited>false</inherited>
        <configuration>
          <java>
            <includes>
              <include>**/*.java</include>
            </includes>
            <excludes>
              <exclude>**/target/**</exclude>
            </excludes>
            <googleJavaFormat>
              <version>${formatter.release}</version>
            </googleJavaFormat>
          </java>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId>
        <version>3.6.0</version>
        <inherited>false</inherited>
        <configuration>
          <configLocation>config/checkstyle.xml</configLocation>
          <sourceDirectories>
            <sourceDirectory>${project.basedir}</sourceDirectory>
          </sourceDirectories>
          <!-- Checkstyle has no grammar for module declarations. -->
          <excludes>**/target/**,**/module-info.java</excludes>
          <includeResources>false</includeResources>
          <includeTestResources>false</includeTestResources>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
        <dependencies>
          <dependency>
            <groupId>com.puppycrawl.tools</groupId>
            <artifactId>checkstyle</artifactId>
            <version>12.3.1</version>
          </dependency>
        </dependencies>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>formatter-for-jdk-25</id>
      <activation>
        <jdk>[25,)</jdk>
      </activation>
      <properties>
        <formatter.release>1.30.0</formatter.release>
      </properties>
    </profile>

    <profile>
      <id>hive</id>
      <modules>
        <module>lakehouse/hive</module>
      </modules>
    </profile>

    <profile>
      <id>services</id>
      <modules>
        <module>lakehouse/hive</module>
        <module>src/test/servers/hive</module>
        <module>src/test/servers/iceberg</module>
        <module>src/test/spark</module>
      </modules>
    </profile>

    <profile>
      <id>skip-tests</id>
      <activation>
        <property>
          <name>skipTests</name>
          <value>true</value>
        </property>
      </activation>
      <properties>
        <maven.test.skip>true</maven.test.skip>
        <!-- "install" passes the verify phase, whose checks are of no use to who only installs. -->
        <checkstyle.skip>true</checkstyle.skip>
        <error-prone.skip>true</error-prone.skip>
        <spotless.check.skip>true</spotless.check.skip>
      </properties>
    </profile>

    <!-- Attached in the verify phase, so "install" has them and "package" does not wait. -->
    <profile>
      <id>source-and-javadoc-jars</id>
      <activation>
        <file>
          <exists>src/main/java</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <!-- The public API. A module without any gets no Javadoc jar. -->
              <sourceFileIncludes>
                <sourceFileInclude>io/lancejdbc/*.java</sourceFileInclude>
                <sourceFileInclude>io/lancejdbc/api/*.java</sourceFileInclude>
                <sourceFileInclude>io/lancejdbc/schema/LanceSchemaFactory.java</sourceFileInclude>
              </sourceFileIncludes>
              <!-- A module name would put Lance's jars, which share a package, on the module path. -->
              <legacyMode>true</legacyMode>
              <!-- That mode leaves out the module's other classes. -->
              <additionalDependencies>
                <additionalDependency>
                  <groupId>${project.groupId}</groupId>
                  <artifactId>${project.artifactId}</artifactId>
                  <version>${project.version}</version>
                </additionalDependency>
              </additionalDependencies>
              <doclint>all,-missing</doclint>
              <failOnWarnings>true</failOnWarnings>
              <!-- Links to other projects would be checked over the network. -->
              <detectOfflineLinks>false</detectOfflineLinks>
              <detectJavaApiLink>false</detectJavaApiLink>
              <notimestamp>true</notimestamp>
              <quiet>true</quiet>
              <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
            </configuration>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!--
      Error Prone gets a compilation of its own: it then sees no generated source, and it runs
      even when the classes are up to date.
    -->
    <profile>
      <id>analyse-main-sources</id>
      <activation>
        <file>
          <exists>src/main/java</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>error-prone</id>
                <phase>verify</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <skip>${error-prone.skip}</skip>
                  <target>
                    <delete dir="${project.build.directory}/error-prone" quiet="true"/>
                    <mkdir dir="${project.build.directory}/error-prone"/>
                    <!-- With -Werror, Error Prone would stop at the first file that has a warning. -->
                    <record name="${project.build.directory}/error-prone/report.txt" action="start"/>
                    <javac srcdir="src/main/java" destdir="${project.build.directory}/error-prone"
                           classpathref="maven.compile.classpath" sourcepath="" encoding="UTF-8"
                           release="${maven.compiler.release}" includeantruntime="false" fork="true">
                      <compilerarg value="-J-XX:TieredStopAtLevel=1"/>
                      <compilerarg value="-J--add-opens=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED"/>
                      <compilerarg value="-J--add-opens=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED"/>
                      <compilerarg value="-J--add-opens=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED"/>
                      <compilerarg value="-J--add-opens=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED"/>
                      <compilerarg value="-J--add-opens=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED"/>
                      <compilerarg value="-J--add-opens=jdk.compiler/com.sun.tools.javac.model=ALL-UNNAMED"/>
                      <compilerarg value="-J--add-opens=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED"/>
                      <compilerarg value="-J--add-opens=jdk.compiler/com.sun.tools.javac.processing=ALL-UNNAMED"/>
                      <compilerarg value="-J--add-opens=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED"/>
                      <compilerarg value="-J--add-opens=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED"/>
                      <compilerarg line="${javac.lint} -proc:none"/>
                      <compilerarg line="-XDcompilePolicy=simple --should-stop=ifError=FLOW"/>
                      <compilerarg value="-processorpath"/>
                      <compilerarg pathref="maven.plugin.classpath"/>
                      <!-- Columns are records of arrays, and JDBC's API is built on java.util.Date. -->
                      <compilerarg value="-Xplugin:ErrorProne -XepAllErrorsAsWarnings -Xep:DefaultLocale:WARN -Xep:ArrayRecordComponent:OFF -Xep:JavaUtilDate:OFF -XepOpt:NullAway:OnlyNullMarked=true"/>
                    </javac>
                    <record name="${project.build.directory}/error-prone/report.txt" action="stop"/>
                    <fail message="Fix the warnings above.">
                      <condition>
                        <resourcecontains resource="${project.build.directory}/error-prone/report.txt"
                                          substring="warning:"/>
                      </condition>
                    </fail>
                  </target>
                </configuration>
              </execution>
            </executions>
            <dependencies>
              <dependency>
                <groupId>com.google.errorprone</groupId>
                <artifactId>error_prone_core</artifactId>
                <version>2.42.0</version>
              </dependency>
              <dependency>
                <groupId>com.uber.nullaway</groupId>
                <artifactId>nullaway</artifactId>
                <version>0.13.8</version>
              </dependency>
            </dependencies>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
