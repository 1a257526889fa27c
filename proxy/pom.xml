<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>ocbridge</groupId>
    <artifactId>ocbridge-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>proxy</artifactId>
  <description>HTTP for turtles</description>

  <dependencies>
    <dependency>
      <groupId>ocbridge</groupId>
      <artifactId>common</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.javalin</groupId>
      <artifactId>javalin</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>../lua</directory>
        <targetPath>lua</targetPath>
        <excludes>
          <exclude>tests/**</exclude>
        </excludes>
      </resource>
    </resources>
  </build>
</project>
