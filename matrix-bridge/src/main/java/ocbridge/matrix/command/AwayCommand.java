package ocbridge.matrix.command;

import java.util.Optional;
import ocbridge.common.Core;
import ocbridge.common.away.Away;
import ocbridge.common.away.AwayPhrase;
import ocbridge.common.away.AwaySettings;
import ocbridge.common.away.CannotStart;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.text.Texts;
import ocbridge.matrix.text.Phrase;
import ocbridge.matrix.voice.Voice;

/** {@code !away}. */
record AwayCommand(Core core, Voice voice) {
    Command command() {
        return new Command("away", "ticket", AwayPhrase.HELP, this::plan);
    }

    private Runnable plan(Invocation call) {
        ConversationId here = call.conversation().id();
        String typed = call.arguments().strip();
        if (typed.equalsIgnoreCase("stop")) {
            return () -> {
                if (!core.away().stopThoseOf(here)) {
                    voice.say(call.place(), Phrase.NOTHING_TO_STOP);
                }
            };
        }
        if (typed.isEmpty() || typed.equalsIgnoreCase("status")) {
            return () -> voice.say(call.place(), status(here).orElse(voice.words(AwayPhrase.USAGE)));
        }
        try {
            Away.Plan plan = core.away().plan(call.conversation().choices(), typed);
            return () -> begin(call, plan);
        } catch (CannotStart e) {
            return () -> refuse(call, e);
        }
    }

    Optional<String> status(ConversationId origin) {
        return core.away().runs().runningFor(origin).stream()
                .findFirst()
                .map(run -> voice.words(
                        AwayPhrase.RUNNING, Texts.duration(core.scheduler().since(run.createdAt()))));
    }

    private void begin(Invocation call, Away.Plan plan) {
        try {
            core.away().begin(plan, call.source(), call.conversation().id());
            AwaySettings limits = core.settings().away();
            voice.say(
                    call.place(),
                    AwayPhrase.STARTED,
                    plan.folder(),
                    Texts.duration(limits.maxTime()),
                    limits.maxCost());
        } catch (CannotStart e) {
            refuse(call, e);
        }
    }

    private void refuse(Invocation call, CannotStart cause) {
        voice.say(call.place(), "⚠️ " + cause.in(voice.language()));
    }
}
