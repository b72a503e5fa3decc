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

  <artifactId>lance-jdbc-session</artifactId>
  <name>Lance JDBC session</name>
  <description>A connection's state, its transactions, and a command for each statement.</description>

  <properties>
    <module.name>io.lancejdbc.session</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.lancejdbc</groupId>
      <artifactId>lance-jdbc-calcite-adapter</artifactId>
    </dependency>
  </dependencies>
</project>
