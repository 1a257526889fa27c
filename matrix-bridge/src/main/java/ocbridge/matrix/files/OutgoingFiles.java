package ocbridge.matrix.files;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import ocbridge.common.action.ProjectFolders;
import ocbridge.common.action.Right;
import ocbridge.common.agent.Session;
import ocbridge.common.phrase.ByteSize;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Texts;
import ocbridge.common.workspace.FileRefusal;
import ocbridge.matrix.command.Command;
import ocbridge.matrix.command.Invocation;
import ocbridge.matrix.command.Punctuation;
import ocbridge.matrix.messenger.Place;
import ocbridge.matrix.messenger.RoomMessenger;
import ocbridge.matrix.outbox.PendingFile;

/** Puts a project's files in the outbox, by path and within the caller's transaction, and says why one was not sent. */
public record OutgoingFiles(ProjectFolders folders, RoomMessenger messenger, long maxBytes) {
    public static final int MAX_PER_ANSWER = 5;

    private static final int MAX_SHOWN = 200;

    public Command command() {
        return new Command("get", "path", Phrase.HELP_GET, this::get);
    }

    private void get(Invocation call) {
        String path = Punctuation.unquoted(call.arguments());
        if (path.isEmpty()) {
            call.reply(Phrase.GET_USAGE);
            return;
        }
        ProjectFolders.Location folder = folders.locateToFetch(call.sender(), call.conversation());
        call.commit(() -> add(call.place(), folder, List.of(shortest(folder.directory(), path))));
    }

    /** In place of {@link #sendLinked}, for an answer that a member has asked for. */
    public void withholdLinked(Place place, String markdown) {
        if (!FileLinks.in(markdown).isEmpty()) {
            messenger.say(place, messenger.words(new Declined(Right.FETCH)));
        }
    }

    /** @param session the one in which the answer was written */
    public void sendLinked(Place place, Session session, String markdown) {
        ProjectFolders.Location folder = folders.locate(session);
        List<String> paths = FileLinks.in(markdown).stream()
                .map(path -> shortest(folder.directory(), path))
                .distinct()
                .toList();
        add(place, folder, paths.stream().limit(MAX_PER_ANSWER).toList());
        if (folder.isLocal() && paths.size() > MAX_PER_ANSWER) {
            String rest = String.join(", ", paths.subList(MAX_PER_ANSWER, paths.size()));
            messenger.say(place, Phrase.SEND_TOO_MANY, MAX_PER_ANSWER, Texts.oneLine(rest, MAX_SHOWN));
        }
    }

    private void add(Place place, ProjectFolders.Location folder, List<String> paths) {
        if (folder.isLocal()) {
            String batch = UUID.randomUUID().toString();
            paths.forEach(path -> messenger.sendFile(place, new PendingFile(folder.directory(), path, batch)));
        } else if (!paths.isEmpty()) {
            messenger.say(place, Phrase.SEND_ELSEWHERE);
        }
    }

    /** One spelling for each file, without looking at the disk. */
    private static String shortest(String directory, String path) {
        try {
            Path root = Path.of(directory);
            Path place = root.resolve(path).normalize();
            return place.startsWith(root) && !place.equals(root)
                    ? root.relativize(place).toString()
                    : path;
        } catch (InvalidPathException e) {
            return path;
        }
    }

    public void explain(Place place, PendingFile file, FileRefusal.Reason reason) {
        Phrase phrase = switch (reason) {
            case ELSEWHERE -> Phrase.SEND_ELSEWHERE;
            case HOME_FOLDER -> Phrase.SEND_HOME_FOLDER;
            case MISSING -> Phrase.SEND_MISSING;
            case FORBIDDEN -> Phrase.SEND_FORBIDDEN;
            case NOT_A_FILE -> Phrase.SEND_NOT_A_FILE;
            case TOO_LARGE -> Phrase.SEND_TOO_LARGE;
        };
        if (reason == FileRefusal.Reason.ELSEWHERE || reason == FileRefusal.Reason.HOME_FOLDER) {
            messenger.sayOnce(place, "files " + file.batch(), phrase);
        } else {
            messenger.say(
                    place, phrase, Texts.oneLine(file.path(), MAX_SHOWN), ByteSize.of(maxBytes, messenger.language()));
        }
    }
}
