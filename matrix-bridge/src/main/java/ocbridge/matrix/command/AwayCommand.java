package ocbridge.matrix.command;

import java.util.Optional;
import ocbridge.common.away.AwayPlanner;
import ocbridge.common.away.AwayRuns;
import ocbridge.common.away.AwaySettings;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Texts;
import ocbridge.matrix.messenger.RoomMessenger;

/** {@code !away}. */
public record AwayCommand(AwayRuns away, CommandFiles files, Scheduler scheduler, RoomMessenger messenger) {
    public Command command() {
        return new Command("away", "ticket", Phrase.HELP_AWAY, this::handle)
                .withEarly(this::stopEarly)
                .with(Command.Trait.TAKES_FILES)
                .stoppingWork(AwayCommand::isStop);
    }

    private static boolean isStop(String arguments) {
        return arguments.strip().equalsIgnoreCase("stop");
    }

    private void stopEarly(EarlyCall call) {
        if (isStop(call.arguments())) {
            call.entry()
                    .whileUnhandled(() -> away.stopThoseOf(
                            call.entry().sender(), call.conversation().id()));
        }
    }

    private void handle(Invocation call) {
        ConversationId here = call.conversation().id();
        String typed = call.arguments().strip();
        if (isStop(typed)) {
            call.commit(() -> {
                if (!away.stopThoseOf(call.sender(), here)
                        && !away.anyStoppedSince(here, call.entry().at())) {
                    messenger.say(call.place(), Phrase.NOTHING_TO_STOP);
                }
            });
        } else if (typed.isEmpty() || typed.equalsIgnoreCase("status")) {
            call.commit(() -> messenger.say(call.place(), status(here).orElse(messenger.words(Phrase.AWAY_USAGE))));
        } else {
            files.withSavedFiles(call).ifPresent(ticket -> start(call, ticket));
        }
    }

    private void start(Invocation call, String ticket) {
        AwayPlanner.Plan plan = away.planner().plan(call.sender(), call.conversation(), "", ticket);
        call.commit(() -> begin(call, plan));
    }

    Optional<String> status(ConversationId origin) {
        return away.runningFor(origin).stream()
                .findFirst()
                .map(run -> messenger.words(Phrase.AWAY_RUNNING, Texts.duration(scheduler.since(run.createdAt()))));
    }

    private void begin(Invocation call, AwayPlanner.Plan plan) {
        away.begin(call.sender(), plan, call.source(), call.conversation().id());
        files.take(call);
        AwaySettings limits = away.limits();
        messenger.say(
                call.place(), Phrase.AWAY_STARTED, plan.folder(), Texts.duration(limits.maxTime()), limits.maxCost());
    }
}
