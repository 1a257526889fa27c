package ocbridge.daemon;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleNameEndingWith;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ocbridge.common.Core;
import ocbridge.common.action.Actions;
import ocbridge.common.agent.Ability;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Backend;
import ocbridge.common.agent.Backends;
import ocbridge.common.away.AwayRuns;
import ocbridge.common.conversation.ConversationSearch;
import ocbridge.common.conversation.SessionFactory;
import ocbridge.common.schedule.Routines;
import ocbridge.common.turn.Transports;
import ocbridge.common.turtle.TurtleControl;
import ocbridge.console.server.ConsoleServer;
import ocbridge.matrix.bridge.MatrixBridge;
import ocbridge.proxy.ProxyServer;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("ocbridge");
    private static final String[] TRANSPORTS = {
        "ocbridge.proxy..",
        "ocbridge.matrix..",
        "ocbridge.console..",
        "ocbridge.common.away..",
        "ocbridge.common.turtle..",
        "ocbridge.common.schedule.."
    };

    private static final String[] FEATURES_AND_BACKENDS = {
        "ocbridge.common.away..",
        "ocbridge.common.turtle..",
        "ocbridge.common.feature..",
        "ocbridge.common.schedule..",
        "ocbridge.common.agent.opencode.."
    };

    @Test
    void transportsShareOnlyTheCoreAndTheCoreKnowsNoneOfThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("common")
                .definedBy("ocbridge.common..")
                .layer("proxy")
                .definedBy("ocbridge.proxy..")
                .layer("matrix")
                .definedBy("ocbridge.matrix..")
                .layer("console")
                .definedBy("ocbridge.console..")
                .layer("daemon")
                .definedBy("ocbridge.daemon..")
                .whereLayer("common")
                .mayNotAccessAnyLayer()
                .whereLayer("proxy")
                .mayOnlyAccessLayers("common")
                .whereLayer("matrix")
                .mayOnlyAccessLayers("common")
                .whereLayer("console")
                .mayOnlyAccessLayers("common")
                .check(PRODUCT);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("ocbridge.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void transportsAndFeaturesReachNoStoreOfTheCoreNoEngineAndNoAgent() {
        noClasses()
                .that()
                .resideInAnyPackage(TRANSPORTS)
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                                "ocbridge.common.conversation", "ocbridge.common.turn", "ocbridge.common.request")
                        .and(simpleNameEndingWith("Store").or(simpleNameEndingWith("Lifecycle")))
                        .or(belongToAnyOf(
                                SessionFactory.class,
                                Backend.class,
                                Backends.class,
                                ConversationSearch.class,
                                Transports.class))
                        .or(resideInAnyPackage("ocbridge.common.engine..", "ocbridge.common.agent.opencode.."))
                        .or(assignableTo(Agent.class))
                        .or(assignableTo(Ability.class))
                        .or(assignableTo(AgentRequests.class)))
                .check(PRODUCT);
    }

    @Test
    void onlyWiringClassesTakeTheWholeCore() {
        noClasses()
                .that(not(belongToAnyOf(
                        Core.class,
                        Actions.class,
                        Daemon.class,
                        MatrixBridge.class,
                        ProxyServer.class,
                        ConsoleServer.class,
                        AwayRuns.class,
                        TurtleControl.class,
                        Routines.class)))
                .should()
                .dependOnClassesThat(belongToAnyOf(Core.class, Actions.class))
                .check(PRODUCT);
    }

    @Test
    void theCoreKnowsNoFeatureAndNoBackend() {
        noClasses()
                .that(resideInAPackage("ocbridge.common..").and(not(resideInAnyPackage(FEATURES_AND_BACKENDS))))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(FEATURES_AND_BACKENDS)
                .check(PRODUCT);
    }

    /** The exceptions: turns are read with their conversation's fields, and the ACP journal notes a session's holder. */
    @Test
    void eachTableHasItsSqlInOnePackage() throws IOException {
        Pattern tableName = Pattern.compile("(?:FROM|JOIN|UPDATE|INTO) ([a-z_]+)\\b");
        Map<String, Set<Path>> users = new TreeMap<>();
        for (String module : List.of("common", "proxy", "matrix-bridge", "console", "daemon")) {
            try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    tableName
                            .matcher(Files.readString(file))
                            .results()
                            .map(found -> found.group(1))
                            .filter(table -> !(table.equals("conversation")
                                    && (file.endsWith("TurnStore.java") || file.endsWith("Journal.java"))))
                            .forEach(table -> users.computeIfAbsent(table, unused -> new HashSet<>())
                                    .add(file.getParent()));
                }
            }
        }

        assertThat(users)
                .containsKeys("turn", "conversation", "request", "matrix_outbox")
                .allSatisfy((table, packages) -> assertThat(packages).as(table).hasSize(1));
    }
}
