package ocbridge.common.action;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.AgentCommands;
import ocbridge.common.agent.Backend;
import ocbridge.common.agent.ModelChoice;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.conversation.SessionFactory;
import ocbridge.common.engine.Placement;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.AdminAction;
import ocbridge.common.turn.Transports;
import org.jspecify.annotations.Nullable;

/** Lists what a conversation's backend offers in its project, and switches to it. The lists call the agent. */
public final class Choosing {
    private final Database database;
    private final Transports transports;
    private final ConversationStore conversations;
    private final Placement placement;

    public Choosing(Database database, Transports transports, ConversationStore conversations, Placement placement) {
        this.database = database;
        this.transports = transports;
        this.conversations = conversations;
        this.placement = placement;
    }

    public Menu<ModelRef> models(Conversation conversation) {
        Backend backend = placement.require(conversation);
        return sorted(
                backend.agent().require(ModelChoice.class).models(new SessionFactory(backend).directory(conversation)),
                ModelRef::toString);
    }

    public Menu<String> agents(Conversation conversation) {
        Backend backend = placement.require(conversation);
        return sorted(
                backend.agent().require(ModelChoice.class).agents(new SessionFactory(backend).directory(conversation)),
                name -> name);
    }

    /** The commands and skills that {@link Prompting#run} takes. */
    public Menu<AgentCommands.AgentCommand> commands(Conversation conversation) {
        Backend backend = placement.require(conversation);
        return sorted(
                backend.agent()
                        .ability(AgentCommands.class)
                        .map(offered -> offered.commands(
                                new SessionFactory(backend).directory(conversation),
                                conversation.choices().agent()))
                        .orElse(List.of()),
                AgentCommands.AgentCommand::name);
    }

    /** By its whole name, in any case. */
    public Optional<AgentCommands.AgentCommand> command(Conversation conversation, String name) {
        return commands(conversation).items().stream()
                .filter(command -> command.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** Null if it is left to the agent. */
    public @Nullable ModelRef currentModel(Conversation conversation) {
        return placement
                .known(conversation)
                .map(backend -> new SessionFactory(backend).model(conversation.choices()))
                .orElse(conversation.choices().model());
    }

    public void chooseModel(Actor actor, ConversationId conversation, ModelRef model) {
        Right.SWITCH.require(actor);
        conversations.chooseModel(conversation, model);
    }

    public void chooseAgent(Actor actor, ConversationId conversation, String name) {
        Right.SWITCH.require(actor);
        conversations.chooseAgent(conversation, name);
    }

    /** The conversation's own users are told, as with the next one. */
    public void chooseModelAsAdmin(Conversation conversation, ModelRef model) {
        database.atomically(() -> {
            chooseModel(Actor.ADMIN, conversation.id(), model);
            announce(conversation, new AdminAction.ChoseModel(model.toString()));
        });
    }

    public void chooseAgentAsAdmin(Conversation conversation, String name) {
        database.atomically(() -> {
            chooseAgent(Actor.ADMIN, conversation.id(), name);
            announce(conversation, new AdminAction.ChoseAgent(name));
        });
    }

    private void announce(Conversation conversation, AdminAction action) {
        if (transports.serves(conversation.kind())) {
            transports.of(conversation.kind()).adminActed(conversation, action);
        }
    }

    private static <T> Menu<T> sorted(List<T> items, Function<T, String> name) {
        return new Menu<>(items.stream().sorted(Comparator.comparing(name)).toList(), name);
    }
}
