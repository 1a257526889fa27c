package ocbridge.matrix.request;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import ocbridge.common.action.Deciding;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Rule;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.request.Delivery;
import ocbridge.common.request.Request;
import ocbridge.common.request.RequestListener;
import ocbridge.common.request.ShellCommands;
import ocbridge.common.text.Markdown;
import ocbridge.common.text.Texts;
import ocbridge.matrix.messenger.Place;
import ocbridge.matrix.messenger.RoomMessenger;
import ocbridge.matrix.outbox.Outbox;

/** Shows a room its requests, and what became of them. */
public record RequestPosts(
        RoomMessenger messenger, RequestDestinations destinations, TurnQueries turns, Deciding deciding)
        implements RequestListener {
    /** Longer than it takes to find that the agent has died, so that a room is not told both. */
    private static final Duration SLOW_DELIVERY = Duration.ofSeconds(45);

    /** Each question of a request is a post of its own. */
    static String tag(Request request) {
        return Outbox.REQUEST + request.id() + "-" + request.answers().size();
    }

    @Override
    public Optional<String> board(Conversation conversation) {
        return destinations.of(conversation).map(place -> place.room().value());
    }

    @Override
    public void asked(Conversation conversation, Request request) {
        destinations.of(conversation, request).ifPresent(place -> {
            String text = request.ask() instanceof Ask.Permission permission
                    ? permission(conversation, request, permission)
                    : question(request);
            turns.pending(conversation.id()).stream()
                    .findFirst()
                    .ifPresent(turn -> messenger.expireReceipt(place.room(), turn));
            messenger.ask(place, text, tag(request));
            if (request.ask() instanceof Ask.Permission) {
                messenger.offerReactions(place.room(), tag(request), List.of("👍", "👎"));
            }
        });
    }

    private String permission(Conversation conversation, Request request, Ask.Permission permission) {
        Phrase heading = switch (permission.action()) {
            case Rule.SHELL -> Phrase.REQUEST_SHELL;
            case Rule.OUTSIDE_FOLDER -> Phrase.REQUEST_OUTSIDE_FOLDER;
            default -> Phrase.REQUEST_OTHER;
        };
        boolean isTurtle = conversation.kind() == Conversation.Kind.TURTLE;
        // A turtle chooses its own name.
        String who = isTurtle
                ? messenger.words(
                        Phrase.REQUEST_TURTLE, Markdown.code(Texts.visible(Texts.oneLine(conversation.name(), 60))))
                : messenger.words(request.isFromSubagent() ? Phrase.REQUEST_SUBAGENT : Phrase.REQUEST_AGENT);
        String member = turns.memberBehind(conversation.id())
                .map(actor -> messenger.words(Phrase.REQUEST_FOR_MEMBER, Markdown.code(actor.name())) + "\n")
                .orElse("");
        String grant = !deciding.takesGrants(conversation) || !ShellCommands.canBeGranted(permission)
                ? ""
                : messenger.words(Phrase.REQUEST_HOW_TO_GRANT, request.number(), patterns(permission, Markdown::code));
        return String.join(
                "\n",
                messenger.words(heading, request.number(), who, Markdown.code(permission.action())),
                Markdown.codeBlock("", Texts.visible(permission.subject())),
                executionDetails(permission)
                        + member
                        + messenger.words(Phrase.REQUEST_HOW_TO_DECIDE, request.number())
                        + grant);
    }

    /** Outside the code block, where the command's own text cannot imitate them. */
    private String executionDetails(Ask.Permission permission) {
        Ask.Input input = permission.input();
        if (input == null) {
            return "";
        }
        String folder = Markdown.code(Texts.visible(input.folder()));
        return (input.folder().isEmpty() ? "" : messenger.words(Phrase.REQUEST_IN_FOLDER, folder) + "\n")
                + (input.background() ? messenger.words(Phrase.REQUEST_IN_BACKGROUND) + "\n" : "");
    }

    private static String patterns(Ask.Permission permission, UnaryOperator<String> quote) {
        return permission.patterns().stream()
                .distinct()
                .map(Texts::visible)
                .map(quote)
                .collect(Collectors.joining(", "));
    }

    private String question(Request request) {
        Ask.Question question = request.nextQuestion().orElse(new Ask.Question("", "", List.of(), false));
        int count = ((Ask.Questions) request.ask()).questions().size();
        StringBuilder text = new StringBuilder("❓ **#" + request.number() + "** ");
        if (count > 1) {
            text.append("(%d/%d) ".formatted(request.answers().size() + 1, count));
        }
        text.append(question.text()).append("\n");
        int number = 0;
        for (Ask.Option option : question.options()) {
            String line =
                    option.description().isBlank() ? option.label() : option.label() + " — " + option.description();
            text.append("\n").append(++number).append(". ").append(Texts.oneLine(line, 1000));
        }
        Phrase pick = question.multiple() ? Phrase.REQUEST_HOW_TO_PICK_SEVERAL : Phrase.REQUEST_HOW_TO_PICK;
        return text.append("\n\n")
                .append(messenger.words(number == 0 ? Phrase.REQUEST_HOW_TO_WRITE : pick))
                .toString();
    }

    /** A denial holds from now on. An approval is reported only once the agent has it. */
    @Override
    public void resolved(Conversation conversation, Request request, Request.Resolution resolution) {
        int number = request.number();
        destinations.of(conversation, request).ifPresent(place -> {
            messenger.withdrawReactions(place.room(), tag(request));
            switch (resolution) {
                case ALLOWED, ALWAYS, ANSWERED ->
                    messenger.sayLater(
                            place,
                            slowTag(request),
                            SLOW_DELIVERY,
                            messenger.words(Phrase.REQUEST_NOT_TAKEN_YET, number));
                case DENIED -> messenger.say(place, Phrase.REQUEST_DENIED, number);
                case TIMED_OUT -> messenger.say(place, Phrase.REQUEST_TIMED_OUT, number);
                case CANCELLED -> {
                    // A room's own request needs no notice: the end of its turn is posted.
                    if (conversation.kind() == Conversation.Kind.TURTLE) {
                        messenger.say(place, Phrase.REQUEST_WITHDRAWN, number);
                    }
                }
                case MISSING, GRANTED, UNWANTED -> {}
            }
        });
    }

    @Override
    public void delivered(Conversation conversation, Request request, Delivery delivery) {
        int number = request.number();
        destinations.of(conversation, request).ifPresent(place -> {
            messenger.withdrawReactions(place.room(), tag(request));
            if (request.isApproved()) {
                messenger.withdraw(place.room(), slowTag(request));
                reportApproval(place, request, delivery);
            } else if (delivery == Delivery.ANSWERED_ELSEWHERE) {
                messenger.say(
                        place, request.isDenied() ? Phrase.REQUEST_DENIED_TOO_LATE : Phrase.REQUEST_ELSEWHERE, number);
            } else if (!request.isDenied()
                    && (conversation.kind() == Conversation.Kind.TURTLE || request.isFromSubagent())) {
                // This room may get no notice of the turn's end.
                messenger.say(place, Phrase.REQUEST_WITHDRAWN, number);
            }
        });
    }

    private void reportApproval(Place place, Request request, Delivery delivery) {
        int number = request.number();
        switch (delivery) {
            case ANSWERED_ELSEWHERE -> messenger.say(place, Phrase.REQUEST_ELSEWHERE, number);
            case MISSED -> messenger.say(place, Phrase.REQUEST_NO_EFFECT, number);
            case UNCONFIRMED -> messenger.say(place, Phrase.REQUEST_UNCONFIRMED, number);
            case TAKEN -> {
                if (!(request.ask() instanceof Ask.Permission permission)) {
                    messenger.sayLowPriority(place, Phrase.REQUEST_ANSWERED, number);
                } else if (request.resolution() == Request.Resolution.ALWAYS
                        && !permission.patterns().isEmpty()) {
                    messenger.say(place, Phrase.REQUEST_ALWAYS, number, patterns(permission, pattern -> pattern));
                } else {
                    messenger.sayLowPriority(place, Phrase.REQUEST_ALLOWED, number);
                }
            }
        }
    }

    private static String slowTag(Request request) {
        return "slow answer " + request.id();
    }
}
