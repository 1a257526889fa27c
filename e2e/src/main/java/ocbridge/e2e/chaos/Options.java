package ocbridge.e2e.chaos;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import ocbridge.e2e.server.AcpProgram;
import ocbridge.e2e.server.OpenCodeRelease;
import org.jspecify.annotations.Nullable;

/**
 * What {@code scripts/chaos} was asked for. The seed fixes the prompts and the faults, but not their timing.
 *
 * @param acp the ACP agent to use in place of that release's server
 */
public record Options(
        OpenCodeRelease release, @Nullable AcpProgram acp, int prompts, int kills, long seed, boolean onPostgres) {
    static final String USAGE = """
            Usage: scripts/chaos [--opencode v2|v1|v1-oldest | --acp claude] [--prompts N] [--kills N] [--seed N] [--database h2|postgresql]

            The defaults are v2, 1000 prompts, 100 kills of the daemon a random seed and H2. On PostgreSQL, a standby takes over at each kill.""";

    static Options parse(List<String> words) {
        OpenCodeRelease release = OpenCodeRelease.V2;
        AcpProgram acp = null;
        int prompts = 1000;
        int kills = 100;
        boolean onPostgres = false;
        long seed = new Random().nextInt(1_000_000);
        for (int at = 0; at < words.size(); at += 2) {
            String name = words.get(at);
            String value = at + 1 < words.size() ? words.get(at + 1) : "";
            switch (name) {
                case "--opencode" -> release = release(value);
                case "--acp" -> acp = program(value);
                case "--prompts" -> prompts = number(name, value, 1);
                case "--kills" -> kills = number(name, value, 0);
                case "--database" -> onPostgres = isPostgres(value);
                case "--seed" -> seed = number(name, value, 0);
                default -> throw new IllegalArgumentException("Unknown option " + name);
            }
        }
        return new Options(release, acp, prompts, kills, seed, onPostgres);
    }

    private static boolean isPostgres(String name) {
        if (!name.matches("h2|postgresql")) {
            throw new IllegalArgumentException("--database takes h2 or postgresql");
        }
        return name.equals("postgresql");
    }

    String backendName() {
        return acp == null ? nameOf(release) : "acp-" + nameOf(acp);
    }

    String agentName() {
        return acp == null ? "OpenCode " + release.version() : nameOf(acp) + " over ACP";
    }

    String command() {
        return "scripts/chaos %s --prompts %d --kills %d --seed %d"
                        .formatted(
                                acp == null ? "--opencode " + nameOf(release) : "--acp " + nameOf(acp),
                                prompts,
                                kills,
                                seed)
                + (onPostgres ? " --database postgresql" : "");
    }

    private static String nameOf(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static OpenCodeRelease release(String name) {
        return Arrays.stream(OpenCodeRelease.values())
                .filter(release -> nameOf(release).equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("--opencode takes v2, v1 or v1-oldest"));
    }

    private static AcpProgram program(String name) {
        if (!name.equals("claude")) {
            throw new IllegalArgumentException("--acp takes claude, the one ACP agent that turtles may use");
        }
        return AcpProgram.CLAUDE;
    }

    private static int number(String name, String value, int least) {
        if (!value.matches("\\d{1,9}") || Integer.parseInt(value) < least) {
            throw new IllegalArgumentException("%s takes a whole number from %d to 999999999".formatted(name, least));
        }
        return Integer.parseInt(value);
    }
}
