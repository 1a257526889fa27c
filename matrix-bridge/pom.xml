<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>ocbridge</groupId>
    <artifactId>ocbridge-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>matrix-bridge</artifactId>
  <description>Matrix rooms</description>

  <properties>
    <trixnity.version>5.0.1</trixnity.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>ocbridge</groupId>
      <artifactId>common</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Before Ktor and Trixnity, or an older Okio wins. -->
    <dependency>
      <groupId>com.squareup.okhttp3</groupId>
      <artifactId>okhttp-jvm</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-stdlib</artifactId>
    </dependency>
    <dependency>
      <groupId>de.connect2x.trixnity</groupId>
      <artifactId>trixnity-client-jvm</artifactId>
      <version>${trixnity.version}</version>
    </dependency>
    <dependency>
      <groupId>de.connect2x.trixnity</groupId>
      <artifactId>trixnity-client-cryptodriver-vodozemac-jvm</artifactId>
      <version>${trixnity.version}</version>
    </dependency>
    <dependency>
      <groupId>de.connect2x.trixnity</groupId>
      <artifactId>trixnity-client-repository-exposed-jvm</artifactId>
      <version>${trixnity.version}</version>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
      <version>7.1.0</version>
    </dependency>
    <dependency>
      <groupId>io.ktor</groupId>
      <artifactId>ktor-client-okhttp-jvm</artifactId>
      <version>3.3.3</version>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.wiremock</groupId>
      <artifactId>wiremock-standalone</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.jetbrains.kotlin</groupId>
        <artifactId>kotlin-maven-plugin</artifactId>
        <version>${kotlin.version}</version>
        <configuration>
          <jvmTarget>${maven.compiler.release}</jvmTarget>
          <args>
            <arg>-Werror</arg>
            <arg>-opt-in=kotlin.time.ExperimentalTime</arg>
          </args>
        </configuration>
        <executions>
          <!-- Before javac, reading the Java sources too, so that each language can call the other. -->
          <execution>
            <phase>process-sources</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <sourceDirs>
                <sourceDir>src/main/kotlin</sourceDir>
                <sourceDir>src/main/java</sourceDir>
              </sourceDirs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Runs the stores' tests again, on the PostgreSQL that scripts/test starts. -->
    <profile>
      <id>postgres</id>
      <activation>
        <property>
          <name>postgres.url</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>postgres</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <!-- Between them, these use every store of the core and of this module; PostgresIT covers the
                       other transports'. Replaying a crash at each step is slow there, so only H2 gets that. -->
                  <test>
                    AwayInFrenchTest, BudgetsTest, IncomingFilesTest, MutedRoomTest, OneTapTest, PromptingTest,
                    RetryingTest, RightsTest, RoomHistoryTest, RoutingTest, SessionTableTest, SeveralBackendsTest,
                    BranchesTest#twoBranches*+tidying*+aBranchThatWasLeft*,
                    !*Test#*AtAnyStep*+*WhereverTheDaemonIsKilled
                  </test>
                  <reportNameSuffix>postgres</reportNameSuffix>
                  <systemPropertyVariables>
                    <ocbridge.postgres>${postgres.url}</ocbridge.postgres>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
