package ocbridge.e2e;

class TurtleDrivingV1IT extends TurtleDriving {
private final OpenCodeServer openCode = OpenCodeServer.start(RIG, OpenCodeRelease.V1, ShellRule.ALLOW, MODEL);

@Override
Daemon newDaemon() { return Daemon.using(RIG, openCode); }

@AfterAll
void stopOpenCode() { openCode.close(); }

@Tag("slow")
@Test
void anOrderOutlivesTheLimitOnACall() {
turtle.withTick(Duration.ofMillis(10));
Chat chat = drive(RoomKind.PLAIN);
chat.say("@steps " + SPIN + " @then @tool turtle_state @then @tool turtle_state");
awaitActions(400);
awaitActions(800);

assertThat(chat.awaitAnswers(1)).containsExactly("all steps taken");
assertThat(turtle.world().path("log")).hasSize(900);
}
}
