<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>ocbridge</groupId>
    <artifactId>ocbridge-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>e2e</artifactId>
  <description>The packaged daemon against real servers, the scripted model and the demo</description>

  <properties>
    <!-- scripts/test empties this for a full run. -->
    <e2e.excludedTags>slow</e2e.excludedTags>
    <!-- 1 to 3. -->
    <e2e.forks>3</e2e.forks>
    <!-- See ClassArchive. It does not pay for a single class. -->
    <e2e.classArchive>true</e2e.classArchive>
  </properties>

  <dependencies>
    <!-- For the OpenCode contract alone. The rest drives the product from outside, through ./ocbridge. -->
    <dependency>
      <groupId>ocbridge</groupId>
      <artifactId>common</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.microsoft.playwright</groupId>
      <artifactId>playwright</artifactId>
      <version>1.64.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The *IT classes, which need what scripts/install-tools installs. -->
    <profile>
      <id>real-servers</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <version>3.6.1</version>
            <configuration>
              <!-- As a value by itself, Maven would make the fork's number empty. -->
              <argLine>-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Docbridge.fork=${surefire.forkNumber}</argLine>
              <!-- The tests wait about as much as they compute. -->
              <forkCount>${e2e.forks}</forkCount>
              <!-- The default order is the file system's, which differs between machines. -->
              <runOrder>alphabetical</runOrder>
              <systemPropertyVariables>
                <junit.jupiter.extensions.autodetection.enabled>${e2e.classArchive}</junit.jupiter.extensions.autodetection.enabled>
              </systemPropertyVariables>
              <excludedGroups>${e2e.excludedTags}</excludedGroups>
              <failIfNoTests>true</failIfNoTests>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
