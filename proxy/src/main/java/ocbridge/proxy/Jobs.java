package ocbridge.proxy;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.agent.SessionId;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Row;
import ocbridge.common.text.Hashes;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import ocbridge.proxy.screen.Charset;

/** The {@code turtle_job} table. */
record Jobs(Database database, TurnQueries turns) {
    /** How a job's turn stands. */
    record Result(ConversationId conversation, Turn.State state, Failure.Kind failure, String reply) {}

    Job add(Caller caller, Turn turn, SessionId session, AskRequest request) {
        Job job = new Job(turn.source(), turn.id(), session, Hashes.sha256(request.prompt()), request.charset());
        database.update(
                """
                INSERT INTO turtle_job (id, turn_id, owner, session_id, request_key, prompt_hash, charset, polled)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
                job.id(),
                turn.id().value(),
                caller.owner(),
                session.value(),
                request.requestKey(),
                job.promptHash(),
                job.charset(),
                request.polled());
        return job;
    }

    /** Someone else's job looks exactly like one that is gone. */
    Job get(Caller caller, String id) {
        return database.find(Jobs::read, "SELECT * FROM turtle_job WHERE id = ? AND owner = ?", id, caller.owner())
                .orElseThrow(Jobs::unknown);
    }

    /** The job that this request made when it was first sent. */
    Optional<Job> repeatedBy(Caller caller, AskRequest request) {
        Optional<Job> job = Optional.ofNullable(request.requestKey())
                .flatMap(key -> database.find(
                        Jobs::read,
                        "SELECT * FROM turtle_job WHERE request_key = ? AND owner = ?",
                        key,
                        caller.owner()));
        if (job.isPresent() && !job.get().promptHash().equals(Hashes.sha256(request.prompt()))) {
            throw RequestFields.invalid("That requestKey was used for another prompt.");
        }
        return job;
    }

    boolean isPolled(Turn turn) {
        return database.count("FROM turtle_job WHERE id = ? AND polled", turn.source()) > 0;
    }

    /** Stores the reply already converted to its charset, so that paging offsets survive an upgrade. */
    void keepReply(Turn turn, String reply) {
        database.find(Jobs::read, "SELECT * FROM turtle_job WHERE id = ?", turn.source())
                .ifPresent(job -> database.update(
                        "UPDATE turtle_job SET reply = ? WHERE id = ?",
                        job.charset().markdown(reply),
                        job.id()));
    }

    Result result(Job job) {
        return database.transaction(db -> {
            Turn turn = turns.find(job.turn()).orElseThrow(Jobs::unknown);
            String reply = db.find(
                            row -> row.optionalText("reply").orElse(""),
                            "SELECT reply FROM turtle_job WHERE id = ?",
                            job.id())
                    .orElseThrow(Jobs::unknown);
            return new Result(
                    turn.conversation(),
                    turn.state(),
                    requireNonNullElse(turn.failure(), Failure.Kind.INTERNAL),
                    reply);
        });
    }

    /** Keeps the row. Otherwise H2 puts each new row on the page of the last long reply, and rewrites that page. */
    void dropReply(Job job) {
        database.update("UPDATE turtle_job SET reply = NULL WHERE id = ?", job.id());
    }

    private static ApiError unknown() {
        return new ApiError(ErrorCode.NOT_FOUND, "There is no such job; jobs are kept for 7 days.");
    }

    private static Job read(Row row) {
        return new Job(
                row.text("id"),
                new TurnId(row.number("turn_id")),
                new SessionId(row.text("session_id")),
                row.text("prompt_hash"),
                Charset.valueOf(row.text("charset")));
    }
}
