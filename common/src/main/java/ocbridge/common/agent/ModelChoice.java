package ocbridge.common.agent;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists what a session can be set to. Only names come out, since an agent's own lists may hold API keys. */
public interface ModelChoice extends Ability {
    List<ModelRef> models(@Nullable String directory);

    boolean hasUsableModel(@Nullable String directory);

    /** The modes that a person may talk to, such as "build" and "plan". OpenCode and our commands call them agents. */
    List<String> agents(@Nullable String directory);
}
