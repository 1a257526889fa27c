package ocbridge.common.away;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ocbridge.common.action.Branching;
import ocbridge.common.action.Menu;
import ocbridge.common.action.Projects;
import ocbridge.common.action.Right;
import ocbridge.common.action.Routing;
import ocbridge.common.actor.Actor;
import ocbridge.common.away.policy.AwayPolicy;
import ocbridge.common.branch.Branch;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.settings.SetupException;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** Checks all that a run needs and chooses its folder. It starts nothing, calls the agent and git, and throws {@link Declined}. */
public record AwayPlanner(
        AwayStore runs,
        Projects projects,
        Routing routing,
        Branching branching,
        AwayRuns.Host host,
        Language language) {
    private static final Pattern RESUME = Pattern.compile("(?is)resume\\h*(?:[:\\n](.*))?");

    /**
     * A run that has passed its checks, and is not stored yet.
     *
     * @param move null if it works in the shared checkout
     */
    public record Plan(
            Path folder,
            Branching.@Nullable Move move,
            Choices choices,
            String ticket,
            boolean resumed,
            String prompt,
            AwayPolicy policy,
            String oldHandoff) {}

    /**
     * @param origin the conversation that it reports to, whose project, model and branch it takes
     * @param project another project, by its path or a part of that; or nothing
     * @param typed a ticket; or "resume", alone or with a colon and a note
     */
    public Plan plan(Actor actor, @Nullable Conversation origin, String project, String typed) {
        Right.AWAY.require(actor);
        String text = typed.strip();
        if (text.isEmpty() || text.length() > AwaySettings.MAX_TICKET) {
            throw new Declined(Phrase.AWAY_BAD_TICKET, AwaySettings.MAX_TICKET);
        }
        Choices choices = inProject(place(origin == null ? Choices.NONE : origin.choices()), project);
        Path top = Path.of(projects.folderFor(choices));
        // In a subfolder, the agent's paths start at the repository's root. Outside git, it cannot list changes.
        if (!Files.exists(top.resolve(".git"))) {
            throw new Declined(Phrase.AWAY_NOT_A_REPOSITORY, top);
        }
        AwayPolicy policy = policyFor(top);
        Optional<Branch> own =
                Optional.ofNullable(origin).flatMap(branching::current).filter(branching.of(top)::contains);
        Matcher resume = RESUME.matcher(text);
        Optional<Branching.Move> move = resume.matches()
                ? own.filter(branch -> hasHandoff(branch.folder()))
                        .or(() -> latestHandedOff(top, origin))
                        .map(Branching.Move.ToKept::new)
                : branching.planForRun(top, text).or(() -> own.map(Branching.Move.ToKept::new));
        Path folder = move.map(Branching.Move::folder).map(Path::of).orElse(top);
        WorkFiles files = new WorkFiles(folder);
        if (!resume.matches()) {
            return new Plan(
                    folder,
                    move.orElse(null),
                    choices,
                    text,
                    false,
                    AwayPrompts.start(policy, language, text),
                    policy,
                    files.handoffStamp());
        }
        String handoff = files.read(WorkFiles.HANDOFF).orElseThrow(() -> new Declined(Phrase.AWAY_NO_HANDOFF, folder));
        String ticket = runs.latestIn(folder).map(AwayRun::ticket).orElse(Phrase.HANDOFF_TICKET.in(language));
        String prompt = AwayPrompts.resume(
                policy, language, requireNonNullElse(resume.group(1), "").strip(), ticket, handoff);
        return new Plan(folder, move.orElse(null), choices, ticket, true, prompt, policy, files.handoffStamp());
    }

    /** Empty if the latest handoff is in the shared checkout. A conversation resumes no other's branch. */
    private Optional<Branch> latestHandedOff(Path top, @Nullable Conversation origin) {
        List<Branch> branches = branching.of(top);
        return Stream.concat(Stream.of(top), branches.stream().map(Branch::folder))
                .filter(AwayPlanner::hasHandoff)
                .flatMap(folder -> runs.latestIn(folder).stream())
                .filter(run -> run.report() != null
                        && (origin == null
                                || run.origin() == null
                                || origin.id().equals(run.origin())))
                .max(Comparator.comparingLong(run -> run.id().value()))
                .flatMap(run -> branches.stream()
                        .filter(branch -> branch.folder().equals(run.folder()))
                        .findFirst());
    }

    private static boolean hasHandoff(Path folder) {
        return new WorkFiles(folder).read(WorkFiles.HANDOFF).isPresent();
    }

    private Choices inProject(Choices choices, String typed) {
        if (typed.isBlank()) {
            return choices;
        }
        Menu<Projects.Project> menu = new Menu<>(projects.all(choices), Projects.Project::folder);
        List<Projects.Project> found = menu.matching(typed.strip().replaceFirst("(?<=.)/+$", ""));
        if (found.size() != 1) {
            throw new Declined(
                    Phrase.AWAY_NO_SUCH_PROJECT,
                    Texts.oneLine(typed, 200),
                    Texts.firstNames(menu.items().stream().map(menu.name()).toList()));
        }
        return new Choices(choices.model(), choices.agent(), found.get(0).listed(), choices.backend());
    }

    private Choices place(Choices choices) {
        try {
            return routing.placeUnattended(choices);
        } catch (BridgeException e) {
            if (e.is(Failure.Kind.POLICY_UNENFORCEABLE)) {
                throw new Declined(Phrase.AWAY_BACKEND_UNFIT, e.failure().detail());
            }
            throw e;
        }
    }

    private AwayPolicy policyFor(Path folder) {
        try {
            return host.policyFor(folder);
        } catch (SetupException e) {
            throw new Declined(Phrase.AWAY_BAD_POLICY, requireNonNull(e.getMessage()));
        }
    }
}
