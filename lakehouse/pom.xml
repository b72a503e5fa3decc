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

  <artifactId>lance-jdbc-catalogs</artifactId>
  <name>Lance JDBC catalogs</name>
  <description>Lance namespaces in Iceberg REST, Apache Polaris and Unity catalogs.</description>

  <properties>
    <module.name>io.lancejdbc.lakehouse</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.lance</groupId>
      <artifactId>lance-namespace-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.lance</groupId>
      <artifactId>lance-namespace-apache-client</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-memory-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
  </dependencies>
</project>
