package ocbridge.daemon.cli;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import ocbridge.common.settings.Finding;
import ocbridge.common.settings.SetupException;
import ocbridge.common.text.Texts;
import ocbridge.console.api.AwayRoutes;
import ocbridge.daemon.Settings;
import ocbridge.daemon.awake.PausedProcesses;
import ocbridge.daemon.awake.SleepInhibitor;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "away",
        description = "Have the running daemon work on a ticket unattended, and follow the run.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:finished",
            "1:could not start, or lost the daemon",
            "3:handed off",
            "4:met a limit",
            "5:stopped",
            "6:failed"
        })
public final class AwayCommand implements Callable<Integer> {
    private static final Duration POLL = Duration.ofSeconds(1);

    /** Long enough for a restart, and no longer, since a screen locker may be suspended meanwhile. */
    private static final Duration DAEMON_DOWN_TIMEOUT = Duration.ofMinutes(2);

    @Parameters(paramLabel = "TICKET", description = "What to do, or \"resume\" to go on from the handoff.")
    private List<String> words = new ArrayList<>();

    @Option(
            names = "--pause",
            paramLabel = "NAME",
            split = ",",
            description = "Suspend your processes of this name until this command ends.")
    private List<String> paused = new ArrayList<>();

    @Option(
            names = "--project",
            paramLabel = "NAME",
            description = "One of OPENCODE_PROJECTS, by its path or a part of that.")
    private String project = "";

    @Option(
            names = "--room",
            paramLabel = "ROOM",
            description = "Report to this room: its name, its Matrix id, or its ID in the session table.")
    private String room = "";

    @Option(names = "--check", description = "Verify the preconditions, and start nothing.")
    private boolean check;

    @Override
    public Integer call() throws InterruptedException {
        AdminAccess admin = new AdminAccess(System.getenv());
        String ticket = String.join(" ", words);
        if (check) {
            FindingPrinter findings = new FindingPrinter();
            check(admin, ticket.isBlank() ? null : ticket, findings);
            return findings.exitStatus();
        }
        AwayRoutes.RunStatus run = admin.daemon()
                .post(AwayRoutes.RunStatus.class, new AwayRoutes.StartRequest(ticket, null, project, room), "away");
        System.err.printf(
                "Run %d has started. It goes on without this command; `ocbridge sessions stop %1$d` ends it.%n",
                run.id());
        try (PausedProcesses suspended = pause(admin, run)) {
            if (!paused.isEmpty()) {
                System.err.println("Suspended: "
                        + (suspended.pids().isEmpty() ? "nothing, since no such process runs" : suspended.pids()));
            }
            return follow(admin, run);
        }
    }

    private PausedProcesses pause(AdminAccess admin, AwayRoutes.RunStatus run) {
        try {
            return PausedProcesses.pause(paused, admin.data().pauses());
        } catch (SetupException e) {
            throw new SetupException("%s Run %d goes on all the same.".formatted(e.getMessage(), run.id()), e);
        }
    }

    private static int follow(AdminAccess admin, AwayRoutes.RunStatus first) throws InterruptedException {
        AwayRoutes.RunStatus run = first;
        Instant heard = Instant.now();
        while (run.exitStatus() == null) {
            Thread.sleep(POLL.toMillis());
            try {
                AwayRoutes.RunStatus now =
                        admin.daemon().get(AwayRoutes.RunStatus.class, "away", Long.toString(run.id()));
                if (!now.activity().isEmpty() && !now.activity().equals(run.activity())) {
                    System.err.println("  " + now.activity());
                }
                run = now;
                heard = Instant.now();
            } catch (SetupException e) {
                if (Instant.now().isAfter(heard.plus(DAEMON_DOWN_TIMEOUT))) {
                    throw e;
                }
            }
        }
        System.out.println(Texts.visible(requireNonNull(run.report())));
        return run.exitStatus();
    }

    private void check(AdminAccess admin, @Nullable String ticket, FindingPrinter findings) {
        findings.print(Finding.of("run", () -> {
            AwayRoutes.Checked checked = admin.daemon()
                    .post(
                            AwayRoutes.Checked.class,
                            new AwayRoutes.StartRequest(ticket, null, project, room),
                            "away",
                            "check");
            return "the daemon, OpenCode and its model are ready, %s is free, and the policy allows %d commands"
                    .formatted(checked.folder(), checked.allowedCommands());
        }));
        findings.print(confinement(Settings.load(System.getenv())));
        try (SleepInhibitor inhibitor = new SleepInhibitor(System.getenv())) {
            findings.print(inhibitor.check());
        }
        for (String name : paused) {
            List<Long> pids = PausedProcesses.matching(name);
            findings.print(
                    pids.isEmpty()
                            ? Finding.warn("pause", "none of your running processes is named " + name)
                            : Finding.ok("pause", name + " " + pids));
        }
    }

    private static Finding confinement(Settings settings) {
        if (settings.external() != null) {
            return Finding.warn(
                    "confinement",
                    "OpenCode is not ours, so it has no sandbox, and needs the shell guard: see docs/away.md.");
        }
        return settings.isSandboxed()
                ? Finding.ok("confinement", "bubblewrap")
                : Finding.warn(
                        "confinement", "an allowed build can run any code as you. OPENCODE_SANDBOX=bwrap confines it.");
    }
}
