package ocbridge.daemon;

import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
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
                .check(new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages("ocbridge"));
    }
}
