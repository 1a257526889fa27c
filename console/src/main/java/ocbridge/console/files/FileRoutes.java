package ocbridge.console.files;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.ProjectFolders;
import ocbridge.common.workspace.ProjectFolder;
import ocbridge.console.Parameters;
import ocbridge.console.page.Pages;

/** Lists a folder for the workspace's tree. */
public record FileRoutes(Conversations conversations, ProjectFolders folders) {
    public record Listing(List<ProjectFolder.Item> items) {
        public boolean mayBeCut() {
            return items.size() >= ProjectFolder.MAX_LISTED - 1;
        }
    }

    public void addTo(RoutesConfig routes) {
        routes.get(
                "/ui/sessions/{id}/folder",
                context -> Pages.render(
                        context, "folder", new Listing(folder(context).list(Parameters.query(context, "path")))));
    }

    private ProjectFolder folder(Context context) {
        return folders.of(Parameters.conversation(context, conversations));
    }
}
