package ocbridge.console.files;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.function.Function;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.ProjectFolders;
import ocbridge.common.workspace.EditRefusal;
import ocbridge.common.workspace.ProjectFolder;
import ocbridge.common.workspace.TextFile;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;

/** Reads and saves the editor's files. A save's body is the file's bytes, so that nothing changes them on the way. */
public record EditorRoutes(Conversations conversations, ProjectFolders folders) {
    public void addTo(RoutesConfig routes) {
        routes.get("/ui/sessions/{id}/text", context -> answer(context, TextFile::read));
        routes.post(
                "/ui/sessions/{id}/text",
                context -> answer(
                        context, file -> file.save(context.bodyAsBytes(), Parameters.query(context, "version"))));
    }

    private void answer(Context context, Function<TextFile, Object> action) {
        ProjectFolder folder = folders.of(Parameters.conversation(context, conversations));
        String path = Parameters.query(context, "path");
        try {
            context.json(action.apply(folder.edit(path)));
        } catch (EditRefusal refusal) {
            throw explain(refusal, path);
        }
    }

    private static Refusal explain(EditRefusal refusal, String path) {
        String english = "“" + path + "” ";
        String french = "« " + path + " » ";
        return switch (refusal.reason()) {
            case FORBIDDEN ->
                new Refusal(
                        403,
                        english + "is outside the project, or belongs to git or to the daemon.",
                        french + "est hors du projet, ou appartient à git ou au démon.");
            case NOT_A_FILE ->
                new Refusal(422, english + "is not the path of a file.", french + "n’est pas le chemin d’un fichier.");
            case NOT_TEXT ->
                new Refusal(
                        422,
                        english + "is not UTF-8 text, so it cannot be edited here.",
                        french + "n’est pas du texte UTF-8 : il ne peut pas être modifié ici.");
            case TOO_LARGE ->
                new Refusal(
                        422,
                        english + "is over the editor’s limit of " + TextFile.MAX_MB + " MB.",
                        french + "dépasse la limite de l’éditeur, " + TextFile.MAX_MB + " Mo.");
            case NO_PERMISSION ->
                new Refusal(
                        403,
                        english + "is protected by its permissions, or by its folder’s.",
                        french + "est protégé par ses droits d’accès, ou par ceux de son dossier.");
            case DISK ->
                new Refusal(
                        500,
                        english + "could not be read or written. " + refusal.getMessage(),
                        french + "n’a pas pu être lu ou écrit. " + refusal.getMessage());
        };
    }
}
