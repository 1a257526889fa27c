package ocbridge.matrix.command;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.schedule.Routines;
import ocbridge.common.schedule.SchedulePhrase;
import ocbridge.matrix.messenger.RoomMessenger;

/** {@code !schedule} and {@code !unschedule}. */
public record ScheduleCommands(Routines routines, RoomMessenger messenger) {
    private static final Pattern RESUME = Pattern.compile("(?i)(?:resume|reprendre|reprends)\\h*(#?\\d*)\\.?");

    public List<Command> commands() {
        return List.of(
                Command.transactional(
                        "schedule",
                        "[when prompt]",
                        SchedulePhrase.HELP_SCHEDULE,
                        call -> messenger.say(call.place(), schedule(call))),
                Command.transactional(
                        "unschedule",
                        "n",
                        SchedulePhrase.HELP_UNSCHEDULE,
                        call -> messenger.say(
                                call.place(),
                                List.of(routines.remove(
                                        call.sender(), call.conversation(), number(call.arguments()))))));
    }

    private List<Sentence> schedule(Invocation call) {
        if (call.arguments().matches("(?i)(liste?)?")) {
            List<Sentence> lines = routines.of(call.conversation().id()).stream()
                    .map(routines::describe)
                    .toList();
            return lines.isEmpty() ? List.of(SchedulePhrase.NONE.with()) : lines;
        }
        Matcher resume = RESUME.matcher(call.arguments());
        return List.of(
                resume.matches()
                        ? routines.resume(call.sender(), call.conversation(), number(resume.group(1)))
                        : routines.add(call.sender(), call.conversation(), call.arguments()));
    }

    /** 0, which no routine has, if it is not a number. */
    private static int number(String typed) {
        return typed.matches("#?\\d{1,6}") ? Integer.parseInt(typed.replace("#", "")) : 0;
    }
}
