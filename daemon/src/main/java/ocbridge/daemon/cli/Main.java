package ocbridge.daemon.cli;

import ocbridge.common.settings.SetupException;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "ocbridge",
        description = "A bridge from Matrix rooms and ComputerCraft turtles to the OpenCode coding agent.",
        footer = "%nSettings come from the environment, then from ENV_FILE (default .env). See docs/configuration.md.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        subcommands = {
            UpCommand.class,
            ServeCommand.class,
            SessionsCommand.class,
            TokenCommand.class,
            AuditCommand.class,
            AwayCommand.class,
            AttachCommand.class,
            DoctorCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            SalvageCommand.class
        })
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        CommandLine commandLine = new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof SetupException)) {
                        throw failure;
                    }
                    command.getErr().println("ocbridge: " + failure.getMessage());
                    return 1;
                });
        System.exit(commandLine.execute(arguments));
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"ocbridge " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
