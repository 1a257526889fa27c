package ocbridge.matrix.simulation;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Set;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.text.Json;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.Reading;
import ocbridge.matrix.client.Reading.Origin;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the agent is quoted when a prompt replies to an earlier message. */
class QuoteTest extends Simulation {
    private static final RoomId ROOM = new RoomId("!room:example.org");
    private static final UserId AUTHOR = new UserId("@author:example.org");
    private static final String UNQUOTED = "do it";

    private World world;
    private EventId original;

    @BeforeEach
    void postOriginal() {
        world = new World(storage, 1, Generation.V2, Map.of(), Set.of());
        world.pass(ofSeconds(1));
        original = post(message("PRODUCTION"));
    }

    @Test
    void theLatestEditCountsByItsTimeAndThenByItsId() {
        assertThat(replyTo(original)).isEqualTo(quoting("PRODUCTION"));

        post(edit(original, "first of a tie", 3));
        post(edit(original, "STAGING", 3));
        post(edit(original, "older, but arrived last", 2));

        assertThat(replyTo(original)).isEqualTo(quoting("STAGING"));
    }

    @Test
    void invalidEditsAreIgnored() {
        EventId valid = post(edit(original, "STAGING", 1));
        world.homeserver.add(ROOM, new UserId("@other:example.org"), edit(original, "another sender's", 2));
        post(edit(original, "of another type", 3).put("type", "m.sticker"));
        post(edit(original, "a state event", 4).put("state_key", ""));
        post(edit(valid, "an edit of an edit", 5));
        ObjectNode withoutNewContent = edit(original, "no new content", 6);
        withoutNewContent.withObject("/content").remove("m.new_content");
        post(withoutNewContent);
        ObjectNode ofAnotherKind = edit(original, "another relation", 7);
        ofAnotherKind.withObject("/content/m.relates_to").put("rel_type", "m.reference");
        post(ofAnotherKind);

        assertThat(replyTo(original)).isEqualTo(quoting("STAGING"));
    }

    @Test
    void deletingAnEditBringsBackTheVersionBefore() {
        post(edit(original, "STAGING", 1));
        post(redacted(edit(original, "regretted", 2)));

        assertThat(replyTo(original)).isEqualTo(quoting("STAGING"));
    }

    @Test
    void aDeletedMessageIsNotQuotedThroughItsEdits() {
        EventId deleted = post(Json.object().put("type", "m.room.message").set("content", Json.object()));
        EventId edit = post(edit(deleted, "a secret", 1));

        assertThat(replyTo(deleted)).isEqualTo(UNQUOTED);
        assertThat(replyTo(edit)).isEqualTo(UNQUOTED);
    }

    @Test
    void aReplyToAnOldEditQuotesTheLatest() {
        EventId first = post(edit(original, "TEST", 1));
        post(edit(original, "STAGING", 2));

        assertThat(replyTo(first)).isEqualTo(quoting("STAGING"));
    }

    @Test
    void anEncryptedMessageIsChangedOnlyByItsSendersOwnEncryptedEdit() {
        EventId sealed = postEncrypted(message("PRODUCTION"), Origin.TRUSTED_DEVICE);
        postEncrypted(edit(sealed, "STAGING", 1), Origin.TRUSTED_DEVICE);
        post(edit(sealed, "in clear", 2));
        postEncrypted(edit(sealed, "forged", 3), Origin.FOREIGN_DEVICE);
        world.homeserver.readings.put(
                postEncrypted(edit(sealed, "garbled", 4), Origin.TRUSTED_DEVICE), new Reading.Broken("malformed"));

        assertThat(replyTo(sealed)).isEqualTo(quoting("STAGING"));
    }

    @Test
    void nothingIsQuotedWhileTheLatestEditCannotBeDecrypted() {
        EventId sealed = postEncrypted(message("PRODUCTION"), Origin.TRUSTED_DEVICE);
        EventId edit = postEncrypted(edit(sealed, "STAGING", 1), Origin.TRUSTED_DEVICE);
        world.homeserver.readings.put(edit, new Reading.KeyMissing());

        assertThat(replyTo(sealed)).isEqualTo(UNQUOTED);
    }

    @Test
    void theQuotesThatClientsPutInBodiesAreLeftOut() {
        String fallback = "> <@author:example.org> PRODUCTION\n\n";
        EventId middle = post(reply(original, fallback + "sure?"));
        assertThat(replyTo(middle)).isEqualTo(quoting("sure?"));

        post(edit(middle, fallback + "really?", 1));
        assertThat(replyTo(middle)).isEqualTo(quoting("really?"));

        post(edit(original, "STAGING", 2));
        assertThat(prompted(reply(original, fallback + UNQUOTED))).isEqualTo(quoting("STAGING"));
    }

    @Test
    void aThreadStartsFromItsRootAsEdited() {
        post(edit(original, "STAGING", 1));
        ObjectNode inThread = reply(original, UNQUOTED);
        inThread.withObject("/content/m.relates_to")
                .put("rel_type", "m.thread")
                .put("event_id", original.value())
                .put("is_falling_back", true);

        assertThat(prompted(inThread)).isEqualTo(quoting("STAGING"));
    }

    private String replyTo(EventId target) {
        return prompted(reply(target, UNQUOTED));
    }

    /** What reaches the agent. */
    private String prompted(ObjectNode event) {
        int before = world.openCode.ran.size();
        world.homeserver.add(ROOM, ModelHomeserver.USER, event);
        world.settle();
        return world.openCode.ran.get(before);
    }

    private static String quoting(String text) {
        return "In reply to " + AUTHOR + ":\n> " + text + "\n\n" + UNQUOTED;
    }

    private EventId post(ObjectNode event) {
        return world.homeserver.add(ROOM, AUTHOR, event);
    }

    private EventId postEncrypted(ObjectNode event, Origin origin) {
        Reading clear = new Reading.Clear("m.room.message", Json.write(event.path("content")), origin);
        event.put("type", "m.room.encrypted")
                .withObject("/content")
                .retain("m.relates_to")
                .put("ciphertext", "sealed");
        EventId id = post(event);
        world.homeserver.readings.put(id, clear);
        return id;
    }

    private static ObjectNode message(String body) {
        ObjectNode event = Json.object().put("type", "m.room.message");
        event.putObject("content").put("msgtype", "m.text").put("body", body);
        return event;
    }

    private static ObjectNode reply(EventId target, String body) {
        ObjectNode event = message(body);
        event.withObject("/content/m.relates_to/m.in_reply_to").put("event_id", target.value());
        return event;
    }

    private static ObjectNode edit(EventId target, String body, long sentAt) {
        ObjectNode event = message("* " + body).put("origin_server_ts", sentAt);
        event.withObject("/content/m.new_content").put("msgtype", "m.text").put("body", body);
        event.withObject("/content/m.relates_to").put("rel_type", "m.replace").put("event_id", target.value());
        return event;
    }

    private static ObjectNode redacted(ObjectNode event) {
        event.withObject("/content").retain("m.relates_to");
        event.withObject("/unsigned/redacted_because").put("type", "m.room.redaction");
        return event;
    }
}
