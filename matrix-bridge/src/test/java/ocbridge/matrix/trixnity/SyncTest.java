package ocbridge.matrix.trixnity;

import static ocbridge.matrix.trixnity.StubHomeserver.ALICE;
import static ocbridge.matrix.trixnity.StubHomeserver.BOT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ocbridge.matrix.client.MatrixStatus;
import ocbridge.matrix.client.MatrixStatus.State;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.SyncBatch;
import ocbridge.matrix.client.UserId;
import org.junit.jupiter.api.Test;

class SyncTest extends ClientFixture {
    private static final String AFTER_A_GAP =
            "'join':{'!room:hs':{'timeline':{'limited':true,'prev_batch':'p2','events':[%s]}}}";

    @Test
    void theFirstSyncSkipsHistoryAndNamesTheRealInviter() {
        String invite =
                "{'type':'m.room.member','state_key':'@bot:hs','sender':'%s','content':{'membership':'invite'}}";
        server.firstSync(timeline(message("$old"))
                + ",'invite':{'!new:hs':{'invite_state':{'events':[%s,%s]}}}"
                        .formatted(invite.formatted(ALICE), invite.formatted("@stranger:hs")));

        connect();

        assertThat(stored.get(0).events()).isEmpty();
        assertThat(stored.get(0).invites())
                .containsExactly(new SyncBatch.Invite(new RoomId("!new:hs"), new UserId("@stranger:hs")));
    }

    @Test
    void onlyWhatFollowsTheLatestJoinCountsAndANewNameIsNoJoin() {
        connect();

        SyncBatch batch = sync(timeline(
                message("$before"),
                joins(BOT, "invite"),
                message("$untilKicked"),
                joins(BOT, "invite"),
                message("$a"),
                joins(BOT, "join"),
                message("$own").replace(ALICE, BOT),
                state("m.room.name", "{'name':'Été'}"),
                message("$b")));

        assertThat(ids(batch)).containsExactly("$a", "$join", "$own", "$state", "$b");
        assertThat(batch.backlog()).isFalse();
        assertThat(client.roomName(ROOM)).contains("Été");
    }

    @Test
    void aGapIsFilledAcrossEmptyPagesAndBackToTheJoin() {
        connect();
        server.page("p2", "s0", "{'chunk':[%s,%s],'end':'p1'}".formatted(message("$3"), message("$2")));
        server.page("p1", "s0", "{'chunk':[],'end':'p0'}");
        server.page(
                "p0",
                "s0",
                "{'chunk':[%s,%s,%s],'end':'more'}".formatted(message("$1"), joins(BOT, "invite"), message("$0")));

        assertThat(ids(sync(AFTER_A_GAP.formatted(message("$4"))))).containsExactly("$1", "$2", "$3", "$4");
    }

    @Test
    void aServerThatPagesPastThePositionIsStoppedAtTheLastEventBeforeIt() {
        connect();
        server.historyAt("s0", message("$seen"), message("$lastWeek"));
        server.page("p2", "s0", "{'chunk':[%s],'end':'p1'}".formatted(message("$2")));
        server.page(
                "p1",
                "s0",
                "{'chunk':[%s,%s,%s,%s],'end':'p0'}"
                        .formatted(message("$1"), message("$seen"), message("$lastWeek"), message("$lastYear")));

        SyncBatch batch = sync(AFTER_A_GAP.formatted(message("$3")));

        assertThat(ids(batch)).containsExactly("$1", "$2", "$3");
        assertThat(batch.skipped()).isEmpty();
    }

    @Test
    void aGapEndsAtAnEarlierEventIfTheLastOnesWerePurgedOrRedacted() {
        connect();
        sync(timeline(message("$redacted"), message("$purged")));
        String redacted = message("$redacted").replace("'body':'hi'", "");
        server.page("s1", null, "{'chunk':[],'end':'hidden'}");
        server.historyAt("hidden", redacted, message("$lastWeek"));
        server.page("p2", "s1", "{'chunk':[%s,%s,%s]}".formatted(message("$1"), redacted, message("$lastWeek")));

        assertThat(ids(sync(AFTER_A_GAP.formatted(message("$2"))))).containsExactly("$1", "$2");
    }

    @Test
    void aGapWhoseEdgeCannotBeReadIsSkippedAndReported() {
        connect();
        server.answer("rooms/.*/messages", 403, "{'errcode':'M_FORBIDDEN'}");
        server.page("p2", "s0", "{'chunk':[%s]}".formatted(message("$ofUnknownAge")));

        SyncBatch batch = sync(AFTER_A_GAP.formatted(message("$2")));

        assertThat(ids(batch)).containsExactly("$2");
        assertThat(batch.skipped()).containsExactly(ROOM);
    }

    @Test
    void historyThatWasSkippedAfterARestoreStaysOutOfTheNextGap() {
        server.firstSync(timeline(message("$beforeTheRestore")));
        connect();
        server.historyAt("s0", message("$beforeTheRestore"));
        server.page("p2", "s0", "{'chunk':[%s,%s]}".formatted(message("$1"), message("$beforeTheRestore")));

        sync(AFTER_A_GAP.formatted(message("$2")));

        assertThat(stored).flatMap(ClientFixture::ids).containsExactly("$1", "$2");
    }

    @Test
    void aHomeserverThatIsGoneIsReportedInPlainWords() {
        connect();
        server.close();

        eventually(() -> client.status().detail().equals(MatrixStatus.NO_ANSWER));
        assertThat(client.status().state()).isEqualTo(State.RETRYING);
    }

    @Test
    void aGapThatCannotBeReadYetHoldsThePosition() {
        connect();
        server.answer("rooms/.*/messages", 502, "<html>Bad Gateway</html>");
        server.nextSync(AFTER_A_GAP.formatted(message("$2")));
        awaitState(State.RETRYING);
        assertThat(position()).contains("s0");

        server.historyAt("s0");
        server.page("p2", "s0", "{'chunk':[%s]}".formatted(message("$1")));

        awaitState(State.SYNCING);
        assertThat(stored).flatMap(ClientFixture::ids).containsExactly("$1", "$2");
    }

    @Test
    void aGapThatKeepsFailingWhileSyncWorksIsSkippedAndReported() {
        connect();
        server.answer("rooms/.*/messages", 500, "{}");
        String next = server.nextSync(AFTER_A_GAP.formatted(message("$2")));
        awaitState(State.RETRYING);

        now = now.plusSeconds(120);

        eventually(() -> position().orElseThrow().equals(next));
        assertThat(stored).flatMap(ClientFixture::ids).containsExactly("$2");
        assertThat(stored).flatMap(SyncBatch::skipped).containsExactly(ROOM);
    }

    @Test
    void ofALongGapOnlyTheNewestThousandEventsAreKept() {
        connect();
        for (int page = 2; page <= 12; page++) {
            String events = IntStream.range(page * 100, page * 100 + 100)
                    .mapToObj(age -> message("$" + age))
                    .collect(Collectors.joining(","));
            server.page("p" + page, "s0", "{'chunk':[%s],'end':'p%d'}".formatted(events, page + 1));
        }

        SyncBatch batch = sync(AFTER_A_GAP.formatted(message("$last")));

        assertThat(ids(batch)).hasSize(1001).startsWith("$1199").endsWith("$200", "$last");
        assertThat(batch.skipped()).containsExactly(ROOM);
    }

    @Test
    void aBatchThatWasNotStoredComesAgainEvenAfterARestart() {
        connect();
        storesToFail.set(Integer.MAX_VALUE);
        server.nextSync(timeline(message("$1")));
        awaitState(State.RETRYING);
        client.close();
        storesToFail.set(2);

        connect();

        assertThat(stored).flatMap(ClientFixture::ids).containsExactly("$1");
        assertThat(stored).filteredOn(batch -> !batch.events().isEmpty()).allMatch(SyncBatch::backlog);
    }

    @Test
    void malformedEventsDoNotHoldUpTheOthers() {
        connect();

        SyncBatch batch = sync(timeline(
                        "7",
                        "{'type':5,'event_id':'$x','sender':'@alice:hs','content':{}}",
                        "{'type':'m.room.message','event_id':'$y','sender':'@alice:hs','content':'text'}",
                        "{'type':'m.room.member','state_key':'nobody','content':{'membership':[]},'unsigned':3}",
                        message("$good"))
                + ",'leave':{'!gone:hs':{}}");

        assertThat(ids(batch)).containsExactly("$good");
        assertThat(batch.left()).containsExactly(new RoomId("!gone:hs"));
    }
}
