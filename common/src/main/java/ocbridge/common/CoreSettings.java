package ocbridge.common;

import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import ocbridge.common.action.FileLimits;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.agent.Backend;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.branch.WorktreeMode;
import ocbridge.common.budget.BudgetSettings;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.engine.PollTimeouts;
import ocbridge.common.settings.SettingsReader;
import org.jspecify.annotations.Nullable;

/**
 * @param workspace where new sessions work, as a path on the agent's machine; null for the agent's own folder
 * @param projects the other folders that a conversation may switch to
 * @param secretFiles the daemon's own files and folders, which no project gives access to
 * @param maxQueued how many prompts may wait behind a conversation's running one
 */
public record CoreSettings(
        PollTimeouts timeouts,
        boolean events,
        @Nullable ModelRef model,
        @Nullable String workspace,
        List<String> projects,
        List<Path> secretFiles,
        ApprovalMode approvals,
        Duration approvalTimeout,
        int maxQueued,
        FileLimits fileLimits,
        WorktreeMode worktrees,
        BudgetSettings budgets,
        ZoneId zone) {

    public static CoreSettings read(SettingsReader settings, @Nullable Path workspace, List<Path> secretFiles) {
        Optional<String> modelName = settings.text("OPENCODE_MODEL");
        Optional<ModelRef> model = modelName.flatMap(ModelRef::parse);
        if (modelName.isPresent() && model.isEmpty()) {
            settings.reject("OPENCODE_MODEL", "must look like provider/model, not \"%s\"".formatted(modelName.get()));
        }
        return new CoreSettings(
                PollTimeouts.read(settings),
                settings.flag("OPENCODE_EVENTS", true),
                model.orElse(null),
                workspace == null ? null : workspace.toString(),
                settings.list("OPENCODE_PROJECTS").stream()
                        .map(folder -> SettingsReader.toPath(folder).toString())
                        .distinct()
                        .toList(),
                secretFiles,
                settings.choice("APPROVALS", ApprovalMode.ASK),
                settings.millis("APPROVAL_TIMEOUT_MS", 1_800_000, 1000),
                settings.integer("MAX_QUEUE", 10, 1, 1000),
                FileLimits.read(settings),
                settings.choice("WORKTREES", WorktreeMode.OFF),
                BudgetSettings.read(settings),
                settings.text("TIME_ZONE").map(name -> zone(settings, name)).orElseGet(ZoneId::systemDefault));
    }

    private static ZoneId zone(SettingsReader settings, String name) {
        try {
            return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(name.replace(' ', '_')::equalsIgnoreCase)
                    .findFirst()
                    .orElse(name));
        } catch (DateTimeException e) {
            settings.reject("TIME_ZONE", "must name a time zone, such as Europe/Paris, not \"%s\"".formatted(name));
            return ZoneOffset.UTC;
        }
    }

    /** The backend that the {@code OPENCODE_} settings describe. */
    public Backend openCode(Agent agent, Scheduler scheduler) {
        return new Backend(BackendName.OPENCODE, agent, model, workspace, projects, true, scheduler);
    }
}
