<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <charset>UTF-8</charset>
      <!-- Control characters are replaced, so that nobody's text can forge a line. -->
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level %logger{0} %replace(%msg){'\p{Cc}+', ' '}%n</pattern>
    </encoder>
  </appender>
  <!-- Their failures reach us as exceptions, and are explained in our own words. -->
  <logger name="io.javalin" level="OFF"/>
  <logger name="org.flywaydb" level="OFF"/>
  <!-- Its warnings quote SQL, keys included. -->
  <logger name="Exposed" level="OFF"/>
  <logger name="ocbridge" level="INFO"/>
  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
