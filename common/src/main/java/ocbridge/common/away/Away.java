package ocbridge.common.away;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ocbridge.common.Core;
import ocbridge.common.away.policy.AwayPolicy;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.Conversations;
import ocbridge.common.schedule.Lanes;
import ocbridge.common.settings.SetupException;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Surfaces;
import ocbridge.common.turn.Turns;
import org.jspecify.annotations.Nullable;

/** What a transport may do with unattended runs. */
public final class Away {
    private static final Pattern RESUME = Pattern.compile("(?is)resume\\h*(?:[:\\n](.*))?");

    /** What the machine provides. */
    public interface Host {
        /** @throws SetupException if the file is bad, or the agent could change it from that folder */
        AwayPolicy policyFor(Path folder);

        /** Called at each look at the runs, to keep the machine awake for them and to tidy up after them. */
        void attend(boolean anyRunning);
    }

    /** A run that has passed its checks, and is not stored yet. */
    public record Plan(
            Path folder,
            Choices choices,
            String ticket,
            boolean resumed,
            String prompt,
            AwayPolicy policy,
            String oldHandoff) {}

    private final Core core;
    private final AwayStore runs;
    private final Overseer overseer;
    private final Lanes<Away> lane;
    private final Map<ConversationId, String> activities = new ConcurrentHashMap<>();
    private volatile @Nullable Host host;

    public Away(Core core, Surfaces surfaces) {
        this.core = core;
        runs = new AwayStore(core.database(), core.scheduler());
        overseer = new Overseer(core, runs, surfaces);
        lane = new Lanes<>(core.scheduler());
    }

    public void start(Host machine) {
        host = machine;
        Referee referee = new Referee(core, runs, activities, this::wake);
        core.attach(Conversation.Kind.AWAY, referee);
        core.requests().listen(referee);
        core.scheduler().every(core.settings().patience().poll(), this::wake);
        wake();
    }

    /** The tool at work, or nothing. */
    public String activity(ConversationId run) {
        return activities.getOrDefault(run, "");
    }

    public AwayStore runs() {
        return runs;
    }

    /**
     * Checks all that a run needs, and starts nothing. Calls OpenCode.
     *
     * @param typed a ticket; or "resume", alone or with a colon and a note
     * @throws CannotStart with the cause
     */
    public Plan plan(Choices choices, String typed) {
        String text = typed.strip();
        if (text.isEmpty() || text.length() > AwaySettings.MAX_TICKET) {
            throw new CannotStart(AwayPhrase.BAD_TICKET, AwaySettings.MAX_TICKET);
        }
        Path folder = Path.of(core.openCode().workbench().folder(core.sessions().project(choices)));
        // Elsewhere OpenCode names files from the repository's top, and cannot tell what changed.
        if (!Files.exists(folder.resolve(".git"))) {
            throw new CannotStart(AwayPhrase.NOT_A_REPOSITORY, folder);
        }
        AwayPolicy policy = policyFor(folder);
        WorkFiles files = new WorkFiles(folder);
        Matcher resume = RESUME.matcher(text);
        if (!resume.matches()) {
            return new Plan(folder, choices, text, false, Briefing.start(policy, text), policy, files.handoffStamp());
        }
        String handoff =
                files.read(WorkFiles.HANDOFF).orElseThrow(() -> new CannotStart(AwayPhrase.NO_HANDOFF, folder));
        String ticket = runs.latestIn(folder).map(AwayRun::ticket).orElse("Finish what the handoff describes.");
        return new Plan(
                folder,
                choices,
                ticket,
                true,
                Briefing.resume(policy, requireNonNullElse(resume.group(1), "").strip(), ticket, handoff),
                policy,
                files.handoffStamp());
    }

    /** @throws CannotStart if another run is at work there */
    public void requireFree(Path folder) {
        if (runs.running().stream().anyMatch(run -> run.folder().equals(folder))) {
            throw new CannotStart(AwayPhrase.FOLDER_TAKEN, folder);
        }
    }

    /** Only writes to the database. The same source again gives the same run. */
    public ConversationId begin(Plan plan, String source, @Nullable ConversationId origin) {
        Conversations conversations = core.conversations();
        return core.database()
                .transaction(db -> conversations
                        .find(Conversation.Kind.AWAY, source)
                        .map(Conversation::id)
                        .orElseGet(() -> {
                            requireFree(plan.folder());
                            ConversationId id = conversations
                                    .open(Conversation.Kind.AWAY, source, "")
                                    .id();
                            conversations.relabel(id, Texts.oneLine(plan.ticket(), 80));
                            conversations.chooseProject(id, plan.choices().project());
                            Optional.ofNullable(plan.choices().model())
                                    .ifPresent(model -> conversations.chooseModel(id, model));
                            runs.add(id, origin, plan);
                            core.turns().accept(id, source, plan.prompt(), Turns.WhenBusy.REJECT);
                            db.afterCommit(this::wake);
                            return id;
                        }));
    }

    /** Whether that conversation had a run going. Its report follows. */
    public boolean stopThoseOf(ConversationId origin) {
        List<AwayRun> going = runs.runningFor(origin);
        going.forEach(run -> overseer.end(run, AwayRun.Ending.STOPPED));
        return !going.isEmpty();
    }

    private AwayPolicy policyFor(Path folder) {
        try {
            return requireNonNull(host).policyFor(folder);
        } catch (SetupException e) {
            throw new CannotStart(AwayPhrase.BAD_POLICY, requireNonNull(e.getMessage()));
        }
    }

    private void wake() {
        lane.run(this, () -> {
            runs.running().forEach(overseer::look);
            requireNonNull(host).attend(!runs.running().isEmpty());
        });
    }
}
