package ocbridge.e2e.chaos;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import ocbridge.e2e.server.OpenCodeRelease;

/** What {@code scripts/chaos} was asked for. The seed fixes the prompts and the faults, but not their timing. */
public record Options(OpenCodeRelease release, int prompts, int kills, long seed) {
    static final String USAGE = """
            Usage: scripts/chaos [--opencode v2|v1|v1-oldest] [--prompts N] [--kills N] [--seed N]

            The defaults are v2, 1000 prompts, 100 kills of the daemon and a random seed.""";

    static Options parse(List<String> words) {
        OpenCodeRelease release = OpenCodeRelease.V2;
        int prompts = 1000;
        int kills = 100;
        long seed = new Random().nextInt(1_000_000);
        for (int at = 0; at < words.size(); at += 2) {
            String name = words.get(at);
            String value = at + 1 < words.size() ? words.get(at + 1) : "";
            switch (name) {
                case "--opencode" -> release = release(value);
                case "--prompts" -> prompts = number(name, value, 1);
                case "--kills" -> kills = number(name, value, 0);
                case "--seed" -> seed = number(name, value, 0);
                default -> throw new IllegalArgumentException("Unknown option " + name);
            }
        }
        return new Options(release, prompts, kills, seed);
    }

    String releaseName() {
        return nameOf(release);
    }

    String command() {
        return "scripts/chaos --opencode %s --prompts %d --kills %d --seed %d"
                .formatted(releaseName(), prompts, kills, seed);
    }

    private static String nameOf(OpenCodeRelease release) {
        return release.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static OpenCodeRelease release(String name) {
        return Arrays.stream(OpenCodeRelease.values())
                .filter(release -> nameOf(release).equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("--opencode takes v2, v1 or v1-oldest"));
    }

    private static int number(String name, String value, int least) {
        if (!value.matches("\\d{1,9}") || Integer.parseInt(value) < least) {
            throw new IllegalArgumentException("%s takes a whole number from %d to 999999999".formatted(name, least));
        }
        return Integer.parseInt(value);
    }
}
