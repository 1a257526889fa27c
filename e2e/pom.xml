<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>ocbridge</groupId>
    <artifactId>ocbridge-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>e2e</artifactId>
  <description>The packaged daemon against real servers, the scripted model and the demo</description>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
  </dependencies>
</project>
