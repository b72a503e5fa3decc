<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lancejdbc</groupId>
    <artifactId>lance-jdbc-parent</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>lance-jdbc-shell</artifactId>
  <name>Lance JDBC shell</name>
  <description>The lance-sql command line, and the standalone jar that holds it.</description>

  <!--
    Where the two large native libraries are kept for this platform; the profiles set these. The
    small ones of JLine and of Arrow's C interface are included for every platform.
  -->
  <properties>
    <natives.lance>none</natives.lance>
    <natives.arrow>none</natives.arrow>

    <module.name>io.lancejdbc.shell</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.lancejdbc</groupId>
      <artifactId>lance-jdbc</artifactId>
    </dependency>
    <!-- The standalone jar carries the dialect, which only Spark loads. -->
    <dependency>
      <groupId>io.lancejdbc</groupId>
      <artifactId>lance-jdbc-spark</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-reader</artifactId>
      <version>4.6.0</version>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-terminal-jni</artifactId>
      <version>4.6.0</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <id>standalone-jar</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.basedir}/../target/lance-jdbc-standalone.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <!-- The jar's silent logger must not take over the logging of its host. -->
              <relocations>
                <relocation>
                  <pattern>org.slf4j</pattern>
                  <shadedPattern>io.lancejdbc.shaded.slf4j</shadedPattern>
                </relocation>
                <!-- Hosts have other versions of JLine. Its native code knows one package by name. -->
                <relocation>
                  <pattern>org.jline</pattern>
                  <shadedPattern>io.lancejdbc.shaded.jline</shadedPattern>
                  <excludes>
                    <exclude>org.jline.nativ.**</exclude>
                  </excludes>
                </relocation>
                <relocation>
                  <pattern>META-INF/jline/providers/</pattern>
                  <shadedPattern>io/lancejdbc/shell/terminals/</shadedPattern>
                </relocation>
                <!-- The clients of object stores and their libraries, which hosts such as Spark have too. -->
                <relocation>
                  <pattern>software.amazon</pattern>
                  <shadedPattern>io.lancejdbc.shaded.amazon</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.azure</pattern>
                  <shadedPattern>io.lancejdbc.shaded.azure</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.microsoft.aad</pattern>
                  <shadedPattern>io.lancejdbc.shaded.aad</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>reactor.</pattern>
                  <shadedPattern>io.lancejdbc.shaded.reactor.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.reactivestreams</pattern>
                  <shadedPattern>io.lancejdbc.shaded.reactivestreams</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google.api</pattern>
                  <shadedPattern>io.lancejdbc.shaded.google.api</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google.auth</pattern>
                  <shadedPattern>io.lancejdbc.shaded.google.auth</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google.gson</pattern>
                  <shadedPattern>io.lancejdbc.shaded.google.gson</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.grpc</pattern>
                  <shadedPattern>io.lancejdbc.shaded.grpc</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.opencensus</pattern>
                  <shadedPattern>io.lancejdbc.shaded.opencensus</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>org.lance:lance-core</artifact>
                  <includes>
                    <include>org/**</include>
                    <include>nativelib/${natives.lance}/*</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>org.apache.arrow:arrow-dataset</artifact>
                  <includes>
                    <include>org/**</include>
                    <include>arrow_dataset_jni/${natives.arrow}</include>
                  </includes>
                </filter>
                <filter>
                  <!-- Renaming misses these, and Reactor works without them. -->
                  <artifact>io.projectreactor:reactor-core</artifact>
                  <excludes>
                    <exclude>META-INF/services/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/DEPENDENCIES</exclude>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.DSA</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                    <exclude>META-INF/jline/**</exclude>
                    <exclude>META-INF/native-image/**</exclude>
                    <exclude>META-INF/proguard/**</exclude>
                    <exclude>arrow-git.properties</exclude>
                    <exclude>mime.types</exclude>
                    <exclude>VersionInfo.java</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>io.lancejdbc.shell.Shell</mainClass>
                  <manifestEntries>
                    <Implementation-Title>Lance JDBC</Implementation-Title>
                    <Implementation-Version>${project.version}</Implementation-Version>
                    <Automatic-Module-Name>io.lancejdbc</Automatic-Module-Name>
                    <Class-Path>lance-jdbc-hive.jar</Class-Path>
                    <Multi-Release>true</Multi-Release>
                    <Add-Opens>java.base/java.nio</Add-Opens>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>module-descriptor</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <exec executable="${java.home}/bin/java" failonerror="true">
                  <arg value="-XX:TieredStopAtLevel=1"/>
                  <arg file="src/build/ModuleDescriptorWriter.java"/>
                  <arg file="../target/lance-jdbc-standalone.jar"/>
                  <arg file="src/build/module-info.template"/>
                  <arg file="${project.build.directory}/module"/>
                  <arg value="${project.version}"/>
                </exec>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>linux-x86-64</id>
      <activation>
        <os>
          <name>linux</name>
          <arch>amd64</arch>
        </os>
      </activation>
      <properties>
        <natives.lance>linux-x86-64</natives.lance>
        <natives.arrow>x86_64/*.so</natives.arrow>
      </properties>
    </profile>
    <profile>
      <id>linux-aarch64</id>
      <activation>
        <os>
          <name>linux</name>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <natives.lance>linux-aarch64</natives.lance>
        <natives.arrow>aarch_64/*.so</natives.arrow>
      </properties>
    </profile>
    <profile>
      <id>darwin-aarch64</id>
      <activation>
        <os>
          <name>mac os x</name>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <natives.lance>darwin-aarch64</natives.lance>
        <natives.arrow>aarch_64/*.dylib</natives.arrow>
      </properties>
    </profile>
    <profile>
      <id>darwin-x86-64</id>
      <activation>
        <os>
          <name>mac os x</name>
          <arch>x86_64</arch>
        </os>
      </activation>
      <properties>
        <natives.arrow>x86_64/*.dylib</natives.arrow>
      </properties>
    </profile>
    <profile>
      <id>windows-x86-64</id>
      <activation>
        <os>
          <family>windows</family>
          <arch>amd64</arch>
        </os>
      </activation>
      <properties>
        <natives.arrow>x86_64/*.dll</natives.arrow>
      </properties>
    </profile>
    <profile>
      <id>all-platforms</id>
      <properties>
        <natives.lance>**</natives.lance>
        <natives.arrow>**</natives.arrow>
      </properties>
    </profile>
  </profiles>
</project>
