package ocbridge.matrix.room;

import java.util.Optional;
import ocbridge.common.Core;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.Turns;
import ocbridge.matrix.MatrixSettings;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.Reading;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.inbox.EventHandler;
import ocbridge.matrix.inbox.Inbox;
import ocbridge.matrix.inbox.Received;
import ocbridge.matrix.text.Phrase;

/** Decides what each event from an allowed user leads to. */
public final class Rooms implements EventHandler {
    private static final Runnable NOTHING = () -> {};

    private final Core core;
    private final MatrixSettings settings;
    private final MatrixClient client;
    private final Voice voice;
    private final Typing typing;
    private final EchoGuard echoes;
    private final Commands commands;

    public Rooms(
            Core core,
            MatrixSettings settings,
            MatrixClient client,
            Voice voice,
            Typing typing,
            EchoGuard echoes,
            Inbox inbox) {
        this.core = core;
        this.settings = settings;
        this.client = client;
        this.voice = voice;
        this.typing = typing;
        this.echoes = echoes;
        commands = new Commands(core, voice, inbox);
    }

    @Override
    public Runnable plan(Received received, Reading reading) {
        RoomId room = received.event().room();
        if (!(reading instanceof Reading.Clear clear)) {
            return () -> voice.sayOnce(room, "undecryptable " + received.at(), Phrase.UNDECRYPTABLE);
        }
        Message message =
                clear.type().equals("m.room.message") ? Message.of(Json.read(clear.content())) : new Message.Ignored();
        if (message instanceof Message.Ignored) {
            return NOTHING;
        }
        EchoGuard.Verdict echo = message instanceof Message.Text text
                ? echoes.heard(room, received.event().sender(), text.body())
                : EchoGuard.Verdict.GENUINE;
        if (echo != EchoGuard.Verdict.GENUINE) {
            return echo == EchoGuard.Verdict.LOOP_FOUND ? () -> voice.say(room, Phrase.ECHO) : NOTHING;
        }
        Optional<Phrase> refusal = refusal(clear.origin());
        if (refusal.isPresent()) {
            return () -> voice.say(room, refusal.get());
        }
        if (message instanceof Message.Text text) {
            return planText(received, text.body());
        }
        if (message instanceof Message.Edit edit) {
            return () -> conversation(room)
                    .ifPresent(found ->
                            core.turns().reword(found.id(), edit.original().value(), edit.body()));
        }
        return () -> voice.say(room, Phrase.UNSUPPORTED);
    }

    private Optional<Phrase> refusal(Reading.Origin origin) {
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

    private Runnable planText(Received received, String text) {
        RoomId room = received.event().room();
        // A direct chat has no name, and clients show the other person's.
        Optional<String> name = client.roomName(room);
        return () -> {
            Conversation conversation = core.conversations().open(Conversation.Kind.ROOM, room.value(), "");
            name.or(() -> Optional.of(received.event().sender().value())
                            .filter(sender -> conversation.label().isEmpty()))
                    .ifPresent(label -> core.conversations().relabel(conversation.id(), label));
            Command.parse(text)
                    .ifPresentOrElse(
                            call -> commands.run(call, received.event(), conversation),
                            () -> prompt(received, conversation, text));
        };
    }

    private void prompt(Received received, Conversation conversation, String text) {
        RoomId room = received.event().room();
        int ahead = core.turns().pending(conversation.id()).size();
        Turns.WhenBusy whenBusy = received.backlog() ? Turns.WhenBusy.QUEUE : settings.whenBusy();
        Turn turn = core.turns().accept(conversation.id(), received.event().id().value(), text, whenBusy);
        voice.acknowledge(room, turn, ahead == 0 ? Phrase.RECEIVED : Phrase.QUEUED, ahead);
        typing.update(room);
    }

    @Override
    public Runnable failed(Received received, Failure failure) {
        RoomId room = received.event().room();
        // Events that came in one batch share their time, and so share one notice.
        return failure.kind() == Failure.Kind.QUEUE_FULL
                ? () -> voice.sayOnce(room, "queue full " + received.at(), Phrase.QUEUE_FULL, failure.detail())
                : () -> voice.explain(room, failure);
    }

    /** Nobody could see the agent's work any more, or stop it. The session stays, for a later invitation. */
    @Override
    public void left(RoomId room) {
        conversation(room).ifPresent(found -> core.turns().stop(found.id()));
        echoes.forget(room);
    }

    @Override
    public void skipped(RoomId room, String position) {
        voice.sayOnce(room, "skipped " + position.hashCode(), Phrase.MISSED);
    }

    private Optional<Conversation> conversation(RoomId room) {
        return core.conversations().find(Conversation.Kind.ROOM, room.value());
    }
}
