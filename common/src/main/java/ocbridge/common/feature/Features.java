package ocbridge.common.feature;

import ocbridge.common.away.AwayRuns;
import ocbridge.common.schedule.Routines;
import ocbridge.common.turtle.TurtleControl;
import org.jspecify.annotations.Nullable;

/** @param turtles null unless {@code TURTLE_ACTIONS} is on */
public record Features(
        AwayRuns away, Routines routines, @Nullable TurtleControl turtles) {}
