package ocbridge.matrix.request;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.Conversations;
import ocbridge.common.opencode.Ask;
import ocbridge.common.request.Answers;
import ocbridge.common.request.Request;
import ocbridge.common.request.Requests;
import ocbridge.common.text.Wording;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.command.Command;
import ocbridge.matrix.command.Invocation;
import ocbridge.matrix.outbox.Outbox;
import ocbridge.matrix.voice.Place;
import ocbridge.matrix.voice.Voice;

/** Matches commands, plain answers and reactions to the request that they mean. When in doubt, it decides nothing. */
public record Approvals(
        Requests requests,
        Conversations conversations,
        Outbox outbox,
        Voice voice,
        Boards boards,
        boolean trustsReactions) {
    private static final Pattern NUMBERED = Pattern.compile("#?(\\d{1,9})(?:[\\s\\h]+(.*))?", Pattern.DOTALL);
    private static final Pattern TONE_OR_VARIATION = Pattern.compile("[\\x{1F3FB}-\\x{1F3FF}\\x{FE0E}\\x{FE0F}]");

    public List<Command> commands() {
        return List.of(
                command(
                        "allow",
                        "[n]",
                        RequestPhrase.HELP_ALLOW,
                        false,
                        (call, request, rest) -> permit(call, request, requests::allow)),
                command(
                        "always",
                        "[n]",
                        RequestPhrase.HELP_ALWAYS,
                        false,
                        (call, request, rest) -> always(call, request)),
                command(
                        "deny",
                        "[n] [reason]",
                        RequestPhrase.HELP_DENY,
                        true,
                        (call, request, rest) -> requests.deny(request, rest)),
                command(
                        "answer",
                        "n text",
                        RequestPhrase.HELP_ANSWER,
                        true,
                        (call, request, rest) -> answer(call.place(), request, rest)));
    }

    private interface Decision {
        void make(Invocation call, Request request, String rest);
    }

    private Command command(String word, String usage, Wording help, boolean takesText, Decision decision) {
        return Command.local(word, usage, help, call -> {
            // A number is good anywhere in the room. Without one, only this thread's requests can be meant.
            List<Request> open = Stream.concat(
                            requests.open(call.conversation().id()).stream(),
                            requests.openOn(call.place().room().value()).stream()
                                    .filter(request -> placeOf(request).isPresent()))
                    .distinct()
                    .toList();
            List<Request> own = open.stream()
                    .filter(request -> placeOf(request).equals(Optional.of(call.place())))
                    .toList();
            Matcher numbered = NUMBERED.matcher(call.arguments());
            boolean hasNumber = numbered.matches();
            String rest = hasNumber ? requireNonNullElse(numbered.group(2), "") : call.arguments();
            Optional<Request> meant = hasNumber
                    ? open.stream()
                            .filter(request -> request.number() == Integer.parseInt(numbered.group(1)))
                            .findFirst()
                    : implied(call, open, own);
            if (open.isEmpty()) {
                voice.say(call.place(), RequestPhrase.NONE_OPEN);
            } else if (meant.isEmpty() && hasNumber) {
                voice.say(call.place(), RequestPhrase.NOT_OPEN, numbers(open));
            } else if (meant.isEmpty()
                    || (!takesText && !rest.isEmpty())
                    || !wasSeen(call, meant.get(), hasNumber)
                    || !implied(call, open, List.of(meant.get())).equals(meant)) {
                voice.say(call.place(), RequestPhrase.WHICH, word, open.get(0).number(), numbers(open));
            } else {
                decision.make(call, meant.get(), rest);
            }
        });
    }

    /** A number can be guessed in advance, but that is the user's own choice. */
    private boolean wasSeen(Invocation call, Request request, boolean hasNumber) {
        return hasNumber
                || outbox.wasPostedBefore(
                        call.place().room(),
                        RequestPosts.tag(request),
                        call.received().row());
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
        return boards.of(conversations.get(request.conversation()), request);
    }

    private void always(Invocation call, Request request) {
        if (!conversations.get(request.conversation()).kind().takesGrants()) {
            voice.say(call.place(), RequestPhrase.ONLY_ONCE, request.number());
        } else {
            permit(call, request, requests::always);
        }
    }

    private void permit(Invocation call, Request request, Consumer<Request> permit) {
        if (request.ask() instanceof Ask.Permission) {
            permit.accept(request);
        } else {
            voice.say(call.place(), RequestPhrase.IS_QUESTION, request.number());
        }
    }

    private void answer(Place place, Request request, String text) {
        Optional<Ask.Question> question = request.nextQuestion();
        if (question.isEmpty() || text.isBlank()) {
            voice.say(
                    place,
                    question.isEmpty() ? RequestPhrase.IS_PERMISSION : RequestPhrase.IS_QUESTION,
                    request.number());
            return;
        }
        Answers.parse(question.get(), text)
                .ifPresentOrElse(
                        choice -> requests.answer(request, choice), () -> voice.say(place, RequestPhrase.ONLY_ONE));
    }

    /** In a room with other people, an option's number needs no mention. */
    public boolean picksAnOption(Place place, String text) {
        return Answers.isNumbers(text)
                && conversations.find(Conversation.Kind.ROOM, place.address()).stream()
                        .flatMap(conversation -> requests.open(conversation.id()).stream())
                        .anyMatch(request -> request.nextQuestion().isPresent());
    }

    /** Whether the text was taken as the answer to a question, in which case it is no prompt. */
    public boolean takeAsAnswer(Invocation text) {
        List<Request> open = requests.open(text.conversation().id());
        List<Request> asked = open.stream()
                .filter(request -> request.nextQuestion().isPresent() && wasSeen(text, request, false))
                .toList();
        if (asked.isEmpty()) {
            return false;
        }
        implied(text, open, asked)
                .ifPresentOrElse(
                        request -> answer(text.place(), request, text.arguments()),
                        () -> voice.say(
                                text.place(),
                                RequestPhrase.WHICH,
                                "answer",
                                asked.get(0).number() + " …",
                                numbers(asked)));
        return true;
    }

    /** @param forgeable whether it came unencrypted in an encrypted room, so that the homeserver could have made it up */
    public void react(RoomId room, EventId target, String key, boolean forgeable) {
        String emoji = TONE_OR_VARIATION.matcher(key).replaceAll("");
        requestTag(room, target)
                .flatMap(tag -> requests.findOpen(Long.parseLong(tag.split("-")[1])))
                .filter(request -> request.ask() instanceof Ask.Permission)
                .ifPresent(request -> {
                    if (emoji.equals("👎")) {
                        requests.deny(request, "");
                    } else if (emoji.equals("👍") && (!forgeable || trustsReactions)) {
                        requests.allow(request);
                    } else if (emoji.equals("👍")) {
                        voice.say(
                                placeOf(request).orElse(Place.of(room)),
                                RequestPhrase.REACTION_UNSAFE,
                                request.number());
                    }
                });
    }

    private static String numbers(List<Request> requests) {
        return requests.stream().map(request -> "#" + request.number()).collect(Collectors.joining(", "));
    }
}
