package ocbridge.matrix.room;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import ocbridge.common.Core;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.Conversations;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;
import ocbridge.matrix.MatrixSettings;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.Reading;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.command.CommandTable;
import ocbridge.matrix.command.Invocation;
import ocbridge.matrix.inbox.Received;
import ocbridge.matrix.outbox.MutedRooms;
import ocbridge.matrix.request.Approvals;
import ocbridge.matrix.text.Phrase;
import ocbridge.matrix.voice.Place;
import ocbridge.matrix.voice.Voice;

/** Sends an allowed user's message where it belongs: to a command, an open question, or the agent. */
public record Messages(
        Core core,
        MatrixSettings settings,
        MatrixClient client,
        Voice voice,
        EchoGuard echoes,
        Listening listening,
        CommandTable commands,
        Approvals approvals,
        Prompts prompts,
        MutedRooms muted,
        UnanswerablePrompts unanswerable) {

    private static final Runnable NOTHING = () -> {};

    Runnable plan(Received received, Reading.Clear clear) {
        RoomEvent event = received.event();
        JsonNode content = Json.read(clear.content());
        Message message = Message.of(content);
        if (message instanceof Message.Edit edit) {
            String words =
                    withoutQueue(Mention.of(settings.account().user(), content.path("m.new_content"), edit.body())
                            .text());
            return refusal(clear.origin()).isPresent() || words.isBlank()
                    ? NOTHING
                    : () -> prompts.edit(event, edit.original(), words);
        }
        if (message instanceof Message.Ignored) {
            return NOTHING;
        }
        Relations relations = Relations.of(content);
        Place place = new Place(event.room(), relations.thread());
        String body = message instanceof Message.File file
                ? file.caption()
                : content.path("body").asText();
        Mention mention = Mention.of(
                settings.account().user(), content, message instanceof Message.Text text ? text.body() : body);
        // A bare mention asks what the bot can do.
        String bare = message instanceof Message.File file ? file.name() : "!help";
        String text = mention.text().isBlank() ? bare : mention.text();
        Optional<CommandTable.Call> call = message instanceof Message.Text ? commands.parse(text) : Optional.empty();
        if (call.isEmpty()
                && !mention.found()
                && !approvals.picksAnOption(place, text)
                && !listening.isAddressed(place, relations.repliedTo())) {
            return NOTHING;
        }
        Optional<Runnable> turnedAway = turnAway(event, place, clear.origin(), body);
        if (turnedAway.isPresent()) {
            return turnedAway.get();
        }
        if (call.filter(Messages::onlyStopsWork).isEmpty() && muted.check(place.room())) {
            return () -> unanswerable.decline(place, event.id().value(), text);
        }
        if (message instanceof Message.Unsupported) {
            return () -> voice.say(place, Phrase.UNSUPPORTED);
        }
        Invocation invocation = new Invocation(
                received,
                place,
                open(event, place, text),
                call.map(CommandTable.Call::arguments).orElse(text),
                relations.repliedTo());
        if (call.isPresent()) {
            return call.get().command().action().plan(invocation);
        }
        if (message instanceof Message.File file) {
            return prompts.planFile(invocation, file.name(), clear.content());
        }
        String prompt = prompts.withQuote(invocation);
        return () -> {
            if (!approvals.takeAsAnswer(invocation)) {
                prompts.accept(invocation, prompt, List.of());
            }
        };
    }

    Optional<Runnable> planEarly(RoomId room, Reading.Clear clear) {
        JsonNode content = Json.read(clear.content());
        if (!(Message.of(content) instanceof Message.Text text)
                || refusal(clear.origin()).isPresent()) {
            return Optional.empty();
        }
        Place place = new Place(room, Relations.of(content).thread());
        return commands.parse(Mention.of(settings.account().user(), content, text.body())
                        .text())
                .filter(call -> onlyStopsWork(call) || !muted.contains(room))
                .map(call -> call.command().early())
                .map(early -> () -> core.conversations()
                        .find(Conversation.Kind.ROOM, place.address())
                        .ifPresent(early));
    }

    /** A muted bot must still be stoppable. */
    private static boolean onlyStopsWork(CommandTable.Call call) {
        return switch (call.command().word()) {
            case "stop", "deny" -> true;
            case "away" -> call.arguments().strip().equalsIgnoreCase("stop");
            default -> false;
        };
    }

    private String withoutQueue(String text) {
        return commands.parse(text)
                .filter(call -> call.command().word().equals("queue"))
                .map(CommandTable.Call::arguments)
                .orElse(text);
    }

    /** Echoes come first, or a refusal would itself be echoed without end. */
    private Optional<Runnable> turnAway(RoomEvent event, Place place, Reading.Origin origin, String body) {
        return switch (echoes.heard(event.room(), event.sender(), body.strip())) {
            case LOOPING -> Optional.of(NOTHING);
            case LOOP_FOUND -> Optional.of(() -> voice.say(place, Phrase.ECHO));
            case GENUINE -> refusal(origin).map(phrase -> () -> voice.say(place, phrase));
        };
    }

    Optional<Phrase> refusal(Reading.Origin origin) {
        return switch (origin) {
            case PLAIN_ROOM, TRUSTED_DEVICE -> Optional.empty();
            case PLAINTEXT_IN_ENCRYPTED_ROOM -> Optional.of(Phrase.PLAINTEXT);
            case FOREIGN_DEVICE -> Optional.of(Phrase.FOREIGN_DEVICE);
            case UNSIGNED_DEVICE ->
                settings.devicePolicy() == MatrixSettings.DevicePolicy.ANY
                        ? Optional.empty()
                        : Optional.of(Phrase.UNSIGNED_DEVICE);
        };
    }

    /** A direct chat has no name, so it takes its first user's. A thread adds its first words. */
    private Conversation open(RoomEvent event, Place place, String text) {
        Optional<String> roomName = client.roomName(place.room());
        return core.database().transaction(db -> {
            Conversations conversations = core.conversations();
            Conversation found =
                    conversations.find(Conversation.Kind.ROOM, place.address()).orElseGet(() -> create(place));
            if (found.label().isEmpty() || (place.thread() == null && roomName.isPresent())) {
                String name = roomName.orElse(event.sender().value());
                conversations.relabel(
                        found.id(), place.thread() == null ? name : name + " › " + Texts.oneLine(text, 40));
            }
            return conversations.get(found.id());
        });
    }

    /** A thread starts from its room's project, agent and model. */
    private Conversation create(Place place) {
        Conversations conversations = core.conversations();
        Choices choices = conversations
                .find(Conversation.Kind.ROOM, Place.of(place.room()).address())
                .map(Conversation::choices)
                .orElse(Choices.NONE);
        Conversation made = conversations.open(Conversation.Kind.ROOM, place.address(), "");
        conversations.choose(made.id(), choices);
        return made;
    }
}
