package ocbridge.e2e.chaos;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What became of each prompt, by its number. A prompt counts once under each violation. */
public final class Tally {
    private final Map<Integer, Ending> endings = new TreeMap<>();
    private final Map<Violation, Map<Integer, String>> violations = new EnumMap<>(Violation.class);
    private final List<String> remarks = new ArrayList<>();
    private int requests;
    private int commandsRun;

    Tally() {
        for (Violation violation : Violation.values()) {
            violations.put(violation, new TreeMap<>());
        }
    }

    void ended(int prompt, Ending ending) {
        endings.put(prompt, ending);
    }

    void requested(int posts, int runs) {
        requests += posts;
        commandsRun += runs;
    }

    public int requests() {
        return requests;
    }

    void violated(int prompt, Violation violation, String evidence) {
        evidenceOf(violation).putIfAbsent(prompt, evidence);
    }

    /** Worth a look, but none of the violations. */
    void remark(String remark) {
        remarks.add(remark);
    }

    /** Checks one conversation's prompts against the model's log, given as the prompt of each run. */
    void checkRuns(List<Prompt> asked, List<Integer> runs) {
        Set<Integer> ours = asked.stream().map(Prompt::number).collect(Collectors.toSet());
        Set<Integer> seen = new HashSet<>();
        int latest = 0;
        for (int run : runs.stream().filter(ours::contains).toList()) {
            if (!seen.add(run)) {
                violated(run, Violation.RUN_TWICE, "the model got it " + Collections.frequency(runs, run) + " times");
            } else if (run < latest) {
                violated(run, Violation.OUT_OF_ORDER, "the model got it after p" + latest);
            }
            if (endings.get(run) == Ending.REFUSED) {
                remark("p" + run + " was refused, yet the model got it");
            }
            latest = Math.max(latest, run);
        }
    }

    Optional<Ending> endingOf(int prompt) {
        return Optional.ofNullable(endings.get(prompt));
    }

    Set<Integer> prompts(Violation violation) {
        return evidenceOf(violation).keySet();
    }

    public int count(Ending ending) {
        return Collections.frequency(endings.values(), ending);
    }

    public boolean isClean() {
        return violations.values().stream().allMatch(Map::isEmpty);
    }

    @Override
    public String toString() {
        List<String> lines = new ArrayList<>();
        remarks.forEach(remark -> lines.add("remark: " + remark));
        violations.forEach((violation, found) -> found.forEach(
                (prompt, evidence) -> lines.add("%s: p%d: %s".formatted(violation.label(), prompt, evidence))));
        for (Ending ending : Ending.values()) {
            lines.add("%6d %s".formatted(count(ending), ending.label));
        }
        lines.add("%6d requests posted".formatted(requests));
        lines.add("%6d commands run".formatted(commandsRun));
        lines.add("");
        violations.forEach((violation, found) -> lines.add("%6d %s".formatted(found.size(), violation.label())));
        return String.join("\n", lines);
    }

    private Map<Integer, String> evidenceOf(Violation violation) {
        return Objects.requireNonNull(violations.get(violation));
    }
}
