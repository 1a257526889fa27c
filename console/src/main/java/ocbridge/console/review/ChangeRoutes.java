package ocbridge.console.review;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.stream.Stream;
import ocbridge.common.action.Branching;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Prompting;
import ocbridge.common.action.Reviewing;
import ocbridge.common.action.SessionTable;
import ocbridge.common.action.StatusQueries;
import ocbridge.common.actor.Actor;
import ocbridge.common.branch.Branch;
import ocbridge.common.branch.BranchPhrase;
import ocbridge.common.branch.Work;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.storage.Database;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.WhenBusy;
import ocbridge.common.workspace.git.ChangedFile;
import ocbridge.common.workspace.git.Checkout;
import ocbridge.console.Parameters;
import ocbridge.console.Words;
import ocbridge.console.composer.PromptRefusals;
import ocbridge.console.page.ActionResult;
import ocbridge.console.page.Pages;
import org.jspecify.annotations.Nullable;

/** The page of a conversation's changes, with its branch and all that a room can do to those. */
public record ChangeRoutes(
        Database database,
        Conversations conversations,
        SessionTable table,
        Branching branching,
        Reviewing reviewing,
        StatusQueries status,
        Prompting prompting) {
    private static final int MAX_LISTED = 500;
    private static final int MAX_PATCH = 500_000;

    /**
     * @param branch null in the shared checkout
     * @param shown the file whose patch or refusal is given, if any
     *
     */
    public record View(
            SessionTable.Entry row,
            boolean isChat,
            List<Sentence> facts,
            @Nullable Branch branch,
            List<Branch> others,
            Work work,
            Sentence nothing,
            @Nullable ChangedFile shown,
            String patch,
            List<Sentence> remarks) {
        public List<ChangedFile> listed() {
            return work.files().stream().limit(MAX_LISTED).toList();
        }
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/sessions/{id}/changes", context -> Pages.render(context, "changes", view(context)));
        routes.post("/ui/sessions/{id}/branch", context -> {
            Conversation conversation = conversation(context);
            ActionResult.send(
                    context,
                    branching.move(
                            Actor.ADMIN,
                            conversation,
                            branching.plan(Actor.ADMIN, conversation, Parameters.field(context, "name"))),
                    false);
        });
        routes.post(
                "/ui/sessions/{id}/commit",
                context -> ActionResult.send(
                        context,
                        List.of(reviewing.commit(
                                Actor.ADMIN, conversation(context), Parameters.field(context, "message"))),
                        false));
        routes.post("/ui/sessions/{id}/merge", context -> {
            Reviewing.Merging result = reviewing.merge(Actor.ADMIN, conversation(context));
            ActionResult.send(context, result.news(), result.canBeResolved());
        });
        routes.post("/ui/sessions/{id}/resolve", this::resolve);
        routes.post("/ui/sessions/{id}/loss", context -> {
            Conversation conversation = conversation(context);
            Sentence heading = BranchPhrase.WOULD_DISCARD.with(
                    branching.require(conversation).name());
            ActionResult.send(
                    context,
                    Stream.concat(
                                    Stream.of(heading),
                                    branching.showLoss(Actor.ADMIN, conversation).sentences().stream())
                            .toList(),
                    false);
        });
        routes.post(
                "/ui/sessions/{id}/discard",
                context -> ActionResult.send(
                        context,
                        List.of(branching
                                .discard(Actor.ADMIN, conversation(context))
                                .orElseThrow(() -> new Declined(BranchPhrase.LOSS_CHANGED))),
                        false));
    }

    private View view(Context context) {
        Conversation conversation = conversation(context);
        Work work = reviewing.work(Actor.ADMIN, conversation);
        ChangedFile shown = work.files().stream()
                .filter(file -> file.path().equals(Parameters.query(context, "file")))
                .findFirst()
                .orElse(null);
        String patch = "";
        List<Sentence> remarks = List.of();
        if (shown != null) {
            try {
                Checkout.Patch read = reviewing.patch(work, shown);
                patch = Texts.head(read.text(), MAX_PATCH);
                remarks = patch.length() < read.text().length() ? List.of(BranchPhrase.PATCH_CUT.with()) : List.of();
            } catch (Declined e) {
                remarks = List.of(e.reason());
            }
        }
        return new View(
                table.details(conversation.id())
                        .orElseThrow(Parameters::noSuchConversation)
                        .conversation(),
                conversation.kind().isChat(),
                Stream.concat(Stream.of(branching.where(conversation)), status.contextOf(conversation).stream())
                        .toList(),
                branching.current(conversation).orElse(null),
                branching.free(conversation),
                work,
                reviewing.nothing(conversation),
                shown,
                patch,
                remarks);
    }

    private void resolve(Context context) {
        Conversation conversation = conversation(context);
        String source = "console " + Parameters.key(Parameters.field(context, "key"));
        if (!prompting.wasAccepted(conversation.id(), source)) {
            String prompt = Words.of(context).say(reviewing.resolutionPrompt(Actor.ADMIN, conversation));
            PromptRefusals.requireAccepted(
                    prompting.prompt(Actor.ADMIN, conversation, source, prompt, List.of(), WhenBusy.REJECT));
        }
        database.flush();
        context.status(201).header("Location", "/sessions/" + conversation.id());
    }

    private Conversation conversation(Context context) {
        return Parameters.conversation(context, conversations);
    }
}
