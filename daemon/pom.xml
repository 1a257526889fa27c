<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>ocbridge</groupId>
    <artifactId>ocbridge-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>daemon</artifactId>
  <description>Main, the command line, the wiring and the managed OpenCode</description>

  <dependencies>
    <dependency>
      <groupId>ocbridge</groupId>
      <artifactId>common</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>ocbridge</groupId>
      <artifactId>proxy</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>ocbridge</groupId>
      <artifactId>matrix-bridge</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>ocbridge</groupId>
      <artifactId>console</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>io.github.cdimascio</groupId>
      <artifactId>dotenv-java</artifactId>
      <version>3.2.0</version>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
    </dependency>
  </dependencies>
</project>
