package ocbridge.matrix.request;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Deciding;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Ask;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.request.Answers;
import ocbridge.common.request.Request;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.command.Command;
import ocbridge.matrix.command.Invocation;
import ocbridge.matrix.command.Punctuation;
import ocbridge.matrix.messenger.Place;
import ocbridge.matrix.messenger.RoomMessenger;
import ocbridge.matrix.outbox.Outbox;

/** Matches commands, plain answers and reactions to the request that they mean. When in doubt, it decides nothing. */
public record DecisionHandler(
        Deciding deciding,
        Conversations conversations,
        Outbox outbox,
        RoomMessenger messenger,
        RequestDestinations destinations,
        boolean trustsReactions) {
    private static final Pattern NUMBERED =
            Pattern.compile("(?:#\\h?)?(\\d{1,9})(" + Punctuation.MARK + "*+(?:[\\s\\h].*)?)", Pattern.DOTALL);
    private static final Pattern TONE_OR_VARIATION = Pattern.compile("[\\x{1F3FB}-\\x{1F3FF}\\x{FE0E}\\x{FE0F}]");

    public List<Command> commands() {
        return List.of(
                command(
                        "allow",
                        "[n]",
                        Phrase.HELP_ALLOW,
                        false,
                        (call, request, rest) -> explain(call, request, deciding.allow(call.sender(), request))),
                command(
                        "always",
                        "[n]",
                        Phrase.HELP_ALWAYS,
                        false,
                        (call, request, rest) -> explain(call, request, deciding.always(call.sender(), request))),
                command(
                                "deny",
                                "[n] [reason]",
                                Phrase.HELP_DENY,
                                true,
                                (call, request, rest) ->
                                        deciding.deny(call.sender(), request, Punctuation.isAll(rest) ? "" : rest))
                        .stoppingWork(any -> true),
                command(
                        "answer",
                        "n text",
                        Phrase.HELP_ANSWER,
                        true,
                        (call, request, rest) -> answer(call, request, rest)));
    }

    private interface Decision {
        void make(Invocation call, Request request, String rest);
    }

    private Command command(String word, String usage, Phrase help, boolean takesText, Decision decision) {
        return Command.transactional(word, usage, help, call -> {
            // A number is good anywhere in the room. Without one, only this thread's requests can be meant.
            List<Request> open = Stream.concat(
                            deciding.open(call.conversation().id()).stream(),
                            deciding.openOn(call.place().room().value()).stream()
                                    .filter(request -> placeOf(request).isPresent()))
                    .distinct()
                    .toList();
            List<Request> own = open.stream()
                    .filter(request -> placeOf(request).equals(Optional.of(call.place())))
                    .toList();
            Matcher numbered = NUMBERED.matcher(call.arguments());
            boolean hasNumber = numbered.matches();
            String rest = hasNumber ? Punctuation.withoutLeading(numbered.group(2)) : call.arguments();
            Optional<Request> meant = hasNumber
                    ? open.stream()
                            .filter(request -> request.number() == Integer.parseInt(numbered.group(1)))
                            .findFirst()
                    : implied(call, open, own);
            if (open.isEmpty()) {
                messenger.say(call.place(), Phrase.REQUEST_NONE_OPEN);
            } else if (meant.isEmpty() && hasNumber) {
                messenger.say(call.place(), Phrase.REQUEST_NOT_OPEN, numbers(open));
            } else if (meant.isEmpty()
                    || (!takesText && !rest.isEmpty())
                    || !wasSeen(call, meant.get(), hasNumber)
                    || !implied(call, open, List.of(meant.get())).equals(meant)) {
                messenger.say(
                        call.place(), Phrase.REQUEST_WHICH, word, open.get(0).number(), numbers(open));
            } else {
                decision.make(call, meant.get(), rest);
            }
        });
    }

    /** Whether the request was posted before this message. A user who types its number is taken to mean it. */
    private boolean wasSeen(Invocation call, Request request, boolean hasNumber) {
        return hasNumber
                || outbox.wasPostedBefore(
                        call.place().room(),
                        RequestPosts.tag(request),
                        call.entry().row());
    }

    /** The one that the message replies to, or else the only one. A reply to a closed request means no other. */
    private Optional<Request> implied(Invocation call, List<Request> open, List<Request> candidates) {
        EventId repliedTo = call.repliedTo();
        Optional<String> tag =
                repliedTo == null ? Optional.empty() : requestTag(call.place().room(), repliedTo);
        if (tag.isPresent()) {
            return open.stream()
                    .filter(request -> RequestPosts.tag(request).equals(tag.get()))
                    .findFirst();
        }
        return candidates.size() == 1 ? Optional.of(candidates.get(0)) : Optional.empty();
    }

    private Optional<String> requestTag(RoomId room, EventId event) {
        return outbox.tagOf(room, event)
                .filter(tag -> tag.startsWith(Outbox.REQUEST))
                .map(tag -> tag.split(" ")[0]);
    }

    private Optional<Place> placeOf(Request request) {
        return destinations.of(conversations.get(request.conversation()), request);
    }

    private void explain(Invocation call, Request request, Deciding.Result approval) {
        switch (approval) {
            case NOT_PERMITTED -> messenger.say(call.place(), Phrase.REQUEST_ONLY_ONCE, request.number());
            case WRONG_KIND -> messenger.say(call.place(), Phrase.REQUEST_IS_QUESTION, request.number());
            // The request's own notices say what became of it.
            case STORED, TOO_LATE -> {}
        }
    }

    private void answer(Invocation call, Request request, String text) {
        Place place = call.place();
        Optional<Ask.Question> question = request.nextQuestion();
        if (question.isEmpty() || text.isBlank()) {
            messenger.say(
                    place,
                    question.isEmpty() ? Phrase.REQUEST_IS_PERMISSION : Phrase.REQUEST_IS_QUESTION,
                    request.number());
            return;
        }
        Answers.parse(question.get(), text)
                .ifPresentOrElse(
                        choice -> deciding.answer(call.sender(), request, choice),
                        () -> messenger.say(place, Phrase.REQUEST_ONLY_ONE));
    }

    /** In a room with other people, an option's number needs no mention. */
    public boolean picksAnOption(Place place, String text) {
        return Answers.isNumbers(text)
                && conversations.find(Conversation.Kind.ROOM, place.address()).stream()
                        .flatMap(conversation -> deciding.open(conversation.id()).stream())
                        .anyMatch(request -> request.nextQuestion().isPresent());
    }

    /** Whether the text was taken as the answer to a question, in which case it is no prompt. */
    public boolean takeAsAnswer(Invocation text) {
        List<Request> open = deciding.open(text.conversation().id());
        List<Request> asked = open.stream()
                .filter(request -> request.nextQuestion().isPresent() && wasSeen(text, request, false))
                .toList();
        if (asked.isEmpty()) {
            return false;
        }
        implied(text, open, asked)
                .ifPresentOrElse(
                        request -> answer(text, request, text.arguments()),
                        () -> messenger.say(
                                text.place(),
                                Phrase.REQUEST_WHICH,
                                "answer",
                                asked.get(0).number() + " …",
                                numbers(asked)));
        return true;
    }

    /** @param forgeable whether it came unencrypted in an encrypted room, so that the homeserver could have made it up */
    public void react(Actor actor, RoomId room, EventId target, String key, boolean forgeable) {
        String emoji = TONE_OR_VARIATION.matcher(key).replaceAll("");
        requestTag(room, target)
                .flatMap(tag -> deciding.findOpen(Long.parseLong(tag.split("-")[1])))
                .filter(request -> request.ask() instanceof Ask.Permission)
                .ifPresent(request -> {
                    if (emoji.equals("👎")) {
                        deciding.deny(actor, request, "");
                    } else if (emoji.equals("👍") && (!forgeable || trustsReactions || actor.isMember())) {
                        deciding.allow(actor, request);
                    } else if (emoji.equals("👍")) {
                        messenger.say(
                                placeOf(request).orElse(Place.of(room)),
                                Phrase.REQUEST_REACTION_UNSAFE,
                                request.number());
                    }
                });
    }

    private static String numbers(List<Request> requests) {
        return requests.stream().map(request -> "#" + request.number()).collect(Collectors.joining(", "));
    }
}
