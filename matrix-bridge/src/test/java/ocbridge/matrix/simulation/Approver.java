package ocbridge.matrix.simulation;

import static java.time.Duration.ofMillis;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ocbridge.matrix.client.RoomId;

/** A user who decides each request that the bot posts, and then says the opposite, which must change nothing. */
final class Approver {
    enum Choice {
        ALLOW,
        THUMB_UP,
        ALLOW_IN_OPENCODE,
        DENY,
        DENY_WITH_REASON,
        IGNORE;

        boolean approvesInRoom() {
            return this == ALLOW || this == THUMB_UP;
        }
    }

    record Post(RoomId room, int number, String task, boolean isQuestion, Choice choice) {}

    static final Pattern POST =
            Pattern.compile("\\*\\*#(\\d+)\\*\\*.*?(" + ModelRequests.TASK + "[\\w-]+)", Pattern.DOTALL);

    /** Approvals come most often, since they have the most ways to go wrong. */
    private static final List<Choice> CHOICES = List.of(
            Choice.ALLOW,
            Choice.ALLOW,
            Choice.ALLOW,
            Choice.THUMB_UP,
            Choice.ALLOW_IN_OPENCODE,
            Choice.DENY,
            Choice.DENY_WITH_REASON,
            Choice.IGNORE);

    final List<Post> posts = new ArrayList<>();
    final List<String> allowedInOpenCode = new ArrayList<>();

    private final World world;
    private final Random random;

    /** @param random not the world's, so that a crash does not change what is decided */
    Approver(World world, List<RoomId> rooms, Random random) {
        this.world = world;
        this.random = random;
        world.homeserver.onBotMessage = body -> rooms.stream()
                .filter(room -> world.homeserver.botMessages(room).contains(body))
                .findFirst()
                .ifPresent(room -> read(room, body));
    }

    private void read(RoomId room, String body) {
        Matcher request = POST.matcher(body);
        if (request.find()) {
            Choice choice = CHOICES.get(random.nextInt(CHOICES.size()));
            Post post =
                    new Post(room, Integer.parseInt(request.group(1)), request.group(2), body.startsWith("❓"), choice);
            posts.add(post);
            world.time.after(ofMillis(1 + random.nextInt(6_000)), () -> decide(post));
        }
    }

    private void decide(Post post) {
        String approval = (post.isQuestion() ? "!answer %d 2" : "!allow %d").formatted(post.number());
        String denial = "!deny " + post.number();
        switch (post.choice()) {
            case ALLOW, THUMB_UP -> {
                if (post.choice() == Choice.THUMB_UP && !post.isQuestion()) {
                    world.homeserver.react(post.room(), ModelHomeserver.USER, "**#" + post.number() + "**", "👍");
                } else {
                    world.homeserver.post(post.room(), approval);
                }
                world.homeserver.post(post.room(), denial);
            }
            case DENY, DENY_WITH_REASON -> {
                world.homeserver.post(post.room(), post.choice() == Choice.DENY ? denial : denial + " not now");
                world.homeserver.post(post.room(), approval);
            }
            case ALLOW_IN_OPENCODE -> {
                if (world.openCode.requests.allowElsewhere(post.task())) {
                    allowedInOpenCode.add(post.task());
                }
            }
            case IGNORE -> {}
        }
    }
}
