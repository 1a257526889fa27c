package ocbridge.e2e.demo;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.matrix.SdkUser;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Child;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import ocbridge.e2e.server.Synapse;
import ocbridge.e2e.turtle.CoalVein;
import ocbridge.e2e.turtle.Turtle;

/** What {@code scripts/demo} runs. With {@code --stay}, the servers stay up until the process is ended. */
public final class Demo {
    private static final String RECALL = "What did I say? @history";

    private Demo() {}

    public static void main(String[] arguments) throws InterruptedException {
        System.out.println("""
                Starting OpenCode, Synapse and ocbridge on 127.0.0.1. These are real, but the model is scripted:
                it echoes a prompt, and answers @history with the earlier prompts of the session.""");
        try (ScriptedModel model = ScriptedModel.start();
                Rig rig = new Rig("demo")) {
            OpenCodeServer openCode = OpenCodeServer.start(rig, OpenCodeRelease.V2, ShellRule.ASK, model);
            Synapse synapse = Synapse.start(rig, Synapse.Limits.OFF);
            Account bot = synapse.register("bot");
            Account user = synapse.register("user");
            Daemon daemon = Daemon.using(rig, openCode).withMatrix(bot, user);
            // A visitor's own client cannot be signed: the user's identity ends with the scripted device.
            daemon.set("MATRIX_DEVICE_POLICY", "any").withTurtleActions().serve();

            Chat chat = Chat.open(SdkUser.crossSigned(rig, user), NewRoom.encrypted("ocbridge demo"), bot);
            talkInRoom(chat);
            talkFromTurtle(Turtle.connectedTo(rig, daemon));
            driveTurtle(chat, Turtle.connectedTo(rig, daemon).in(CoalVein.WORLD));
            heading("./ocbridge sessions");
            System.out.print(daemon.run("sessions").output());

            if (List.of(arguments).contains("--stay")) {
                invite(daemon, user, bot);
                new CountDownLatch(1).await();
            }
        }
    }

    private static void talkInRoom(Chat chat) {
        heading("An encrypted Matrix room, from matrix-js-sdk");
        exchange(chat, "The build is green.");
        requireRemembered(exchange(chat, RECALL), "The build is green.");
    }

    private static String exchange(Chat chat, String prompt) {
        System.out.println(chat.user().account().id() + ": " + prompt);
        String answer = chat.ask(prompt);
        System.out.println(chat.bot().id() + ": " + answer);
        return answer;
    }

    private static void talkFromTurtle(Turtle turtle) {
        heading("A turtle, running opencc on a CraftOS double");
        System.out.print(turtle.type("opencc I found diamonds.").text());
        Turtle.Screen second = turtle.type("opencc " + RECALL);
        System.out.print(second.text());
        requireRemembered(second.unwrapped(), "I found diamonds.");
    }

    private static void driveTurtle(Chat chat, Turtle turtle) {
        heading("The room has a turtle mine three coal ores, make torches and return");
        try (Child serving = turtle.start("label set digger", "opencc --serve")) {
            System.out.println(Wait.until(
                    "the turtle", () -> chat.provokeNotice("!turtle digger"), notice -> notice.contains("now drives")));
            if (!chat.ask(CoalVein.MINE).contains("minecraft:torch")) {
                throw new IllegalStateException("No torch was made; the logs are in e2e/target/logs/demo");
            }
            turtle.holdCtrlT();
            serving.awaitExit();
            System.out.println(serving.log() + turtle.world().at("/turtle/inventory"));
        }
    }

    private static void requireRemembered(String answer, String firstPrompt) {
        if (!answer.contains(firstPrompt)) {
            throw new IllegalStateException("The first prompt was forgotten; the logs are in e2e/target/logs/demo");
        }
    }

    private static void invite(Daemon daemon, Account user, Account bot) {
        heading("Your turn (Ctrl-C stops everything)");
        System.out.printf(
                "Matrix: log in to %s as %s, password %s,%n", user.homeserverUrl(), user.id(), user.password());
        System.out.printf("        and invite %s to a room.%n", bot.id());
        System.out.printf("Turtle: set opencc.proxy_url %s%n", daemon.url());
        System.out.printf("        set opencc.proxy_token %s%n", Daemon.PROXY_TOKEN);
    }

    private static void heading(String title) {
        System.out.printf("%n== %s%n", title);
    }
}
