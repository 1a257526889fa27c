package ocbridge.matrix.room;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import ocbridge.common.action.Conversations;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Json;
import ocbridge.matrix.MatrixSettings;
import ocbridge.matrix.attachment.SentFile;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.Reading;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.command.Command;
import ocbridge.matrix.command.CommandTable;
import ocbridge.matrix.command.EarlyCall;
import ocbridge.matrix.command.Invocation;
import ocbridge.matrix.inbox.InboxEntry;
import ocbridge.matrix.messenger.Place;
import ocbridge.matrix.messenger.RoomMessenger;
import ocbridge.matrix.outbox.MutedRooms;
import ocbridge.matrix.request.DecisionHandler;

/** Sends an owner's or a member's message where it belongs: to a command, an open question, or the agent. */
public record MessageRouter(
        Conversations conversations,
        MatrixSettings settings,
        MatrixClient client,
        RoomMessenger messenger,
        EchoGuard echoes,
        AddressFilter addressFilter,
        CommandTable commands,
        DecisionHandler approvals,
        PromptHandler prompts,
        PromptComposer composer,
        MutedRooms muted,
        UnanswerablePrompts unanswerable,
        LateMentions lateMentions,
        VoiceNotes voiceNotes) {

    void route(InboxEntry entry, Reading.Clear clear) {
        RoomEvent event = entry.event();
        JsonNode content = Json.read(clear.content());
        Message message = clear.type().equals("m.room.message") ? Message.of(content) : new Message.Unsupported();
        if (message instanceof Message.Edit edit) {
            routeEdit(entry, clear, edit);
            return;
        }
        if (message instanceof Message.Ignored) {
            return;
        }
        Relations relations = Relations.of(content);
        Place place = new Place(event.room(), relations.thread());
        String body = message instanceof Message.File file
                ? file.caption()
                : content.path("body").asText();
        Mention mention = mentionIn(event.room(), content, message instanceof Message.Text text ? text.body() : body);
        boolean hasFiles = message instanceof Message.File;
        // A bare mention hands over files, or else asks what the bot can do.
        String text = mention.text().isBlank() && !hasFiles && !composer.hasFiles(entry, place, relations.repliedTo())
                ? "!help"
                : mention.text();
        Optional<CommandTable.Call> call =
                message instanceof Message.Text || hasFiles ? commands.parse(text) : Optional.empty();
        if (call.isEmpty()
                && !mention.found()
                && !composer.isAwaited(entry, place)
                && (hasFiles || !approvals.picksAnOption(place, text))
                && !addressFilter.isAddressed(place, relations.repliedTo())) {
            if (hasFiles && refusal(clear.origin()).isEmpty()) {
                composer.hold(entry, place, content, text);
            }
            entry.commit(() -> lateMentions.noteIgnored(event));
            return;
        }
        String shown = text.isBlank() ? SentFile.names(SentFile.in(event.id(), content)) : text;
        if (rejects(entry, place, clear.origin(), body)) {
            return;
        }
        if (call.filter(CommandTable.Call::onlyStopsWork).isEmpty() && muted.check(place.room())) {
            entry.commit(() -> unanswerable.decline(place, event.id().value(), shown));
            return;
        }
        if (message instanceof Message.Unsupported) {
            entry.commit(() -> messenger.say(place, Phrase.UNSUPPORTED));
            return;
        }
        Invocation invocation = new Invocation(
                entry,
                place,
                open(event, place, shown),
                call.map(CommandTable.Call::arguments).orElse(text),
                relations.repliedTo(),
                messenger);
        if (message instanceof Message.VoiceNote voice) {
            voiceNotes
                    .transcribe(invocation, content)
                    .ifPresent(spoken -> prompts.send(invocation.with((voice.caption() + "\n\n" + spoken).strip())));
            return;
        }
        if (hasFiles
                && call.filter(found -> !found.has(Command.Trait.TAKES_FILES)).isPresent()) {
            entry.whileUnhandled(() -> messenger.sayOnce(place, "unused " + invocation.source(), Phrase.FILE_NOT_USED));
        } else if (hasFiles) {
            composer.hold(entry, place, content, "");
        }
        if (call.isPresent()) {
            if (call.get().isSuggestion()) {
                // So that an edit which corrects it counts.
                entry.whileUnhandled(() -> lateMentions.noteIgnored(event));
            }
            call.get().command().handler().accept(invocation);
        } else if (hasFiles && text.isBlank() && !composer.hasWaited(entry)) {
            composer.awaitText(invocation);
        } else if (hasFiles || text.isBlank() || !entry.commitIf(() -> approvals.takeAsAnswer(invocation))) {
            prompts.send(invocation);
        }
    }

    private void routeEdit(InboxEntry entry, Reading.Clear clear, Message.Edit edit) {
        RoomEvent event = entry.event();
        Mention mention = mentionIn(event.room(), Json.read(clear.content()).path("m.new_content"), edit.body());
        Optional<Reading.Clear> message =
                mention.found() || commands.parse(mention.text()).isPresent()
                        ? lateMentions.asMessage(event, clear, edit.original())
                        : Optional.empty();
        String words = withoutCommand(mention.text());
        if (message.isPresent()) {
            // The edit brings the files again.
            entry.whileUnhandled(() -> composer.waiting().delete(event.room(), edit.original()));
            route(entry, message.get());
        } else if (refusal(clear.origin()).isEmpty() && !words.isBlank()) {
            entry.commit(() -> prompts.edit(event, edit.original(), words));
        }
    }

    private Mention mentionIn(RoomId room, JsonNode content, String body) {
        return Mention.of(settings.account().user(), () -> client.displayName(room), content, body);
    }

    void routeEarly(InboxEntry entry, Reading.Clear clear) {
        // A member's command waits its turn, since it may have to be refused.
        if (refusal(clear.origin()).isPresent() || entry.sender().isMember()) {
            return;
        }
        Place place = placeOf(entry, clear);
        commandIn(place.room(), clear)
                .filter(call -> call.onlyStopsWork() || !muted.contains(place.room()))
                .ifPresent(call -> Optional.ofNullable(call.command().early())
                        .ifPresent(early -> conversations
                                .find(Conversation.Kind.ROOM, place.address())
                                .ifPresent(found -> early.accept(new EarlyCall(
                                        entry, found, call.arguments(), () -> followsPrompt(entry, place))))));
    }

    /** An event that cannot be read yet may be a prompt too. */
    private boolean followsPrompt(InboxEntry entry, Place place) {
        return entry.earlier().stream()
                .anyMatch(earlier -> !(client.read(earlier.event()) instanceof Reading.Clear clear)
                        || (clear.type().equals("m.room.message")
                                && placeOf(earlier, clear).equals(place)
                                && commandIn(place.room(), clear)
                                        .map(call -> call.has(Command.Trait.STARTS_TURN))
                                        .orElse(true)));
    }

    private static Place placeOf(InboxEntry entry, Reading.Clear clear) {
        return new Place(
                entry.event().room(), Relations.of(Json.read(clear.content())).thread());
    }

    private Optional<CommandTable.Call> commandIn(RoomId room, Reading.Clear clear) {
        JsonNode content = Json.read(clear.content());
        return Message.of(content) instanceof Message.Text text
                ? commands.parse(mentionIn(room, content, text.body()).text())
                : Optional.empty();
    }

    /** Echoes are checked first, or a refusal would itself be echoed without end. */
    private boolean rejects(InboxEntry entry, Place place, Reading.Origin origin, String body) {
        return switch (echoes.check(place.room(), entry.event().sender(), body.strip())) {
            case LOOPING -> true;
            case LOOP_FOUND -> {
                entry.commit(() -> messenger.say(place, Phrase.ECHO));
                yield true;
            }
            case GENUINE -> {
                Optional<Phrase> refusal = refusal(origin);
                refusal.ifPresent(phrase -> entry.commit(() -> messenger.say(place, phrase)));
                yield refusal.isPresent();
            }
        };
    }

    private String withoutCommand(String text) {
        return commands.parse(text)
                .filter(call -> call.has(Command.Trait.CARRIES_PROMPT))
                .map(CommandTable.Call::arguments)
                .orElse(text);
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

    /** A direct chat has no name, so it takes its first user's. A thread adds its first words, and starts from its room's choices. */
    private Conversation open(RoomEvent event, Place place, String text) {
        Optional<String> roomName = client.roomName(place.room());
        String name = roomName.orElse(event.sender().value());
        Optional<Conversation> found = conversations.find(Conversation.Kind.ROOM, place.address());
        if (found.isEmpty()) {
            Choices choices = conversations
                    .find(Conversation.Kind.ROOM, Place.of(place.room()).address())
                    .map(Conversation::choices)
                    .orElse(Choices.NONE);
            return conversations.create(
                    Conversation.Kind.ROOM, place.address(), RoomLabels.of(place, name, text), choices);
        }
        // The rename may have come while the bot was out of the room.
        if (roomName.isPresent()) {
            new RoomLabels(conversations).relabel(found.get(), name);
        }
        return conversations.get(found.get().id());
    }
}
