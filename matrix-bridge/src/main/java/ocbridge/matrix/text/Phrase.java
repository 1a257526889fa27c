package ocbridge.matrix.text;

import ocbridge.common.failure.Failure;
import ocbridge.common.text.Wording;

/** What the bot says about messages and turns. */
public enum Phrase implements Wording {
    RECEIVED("👀 Received", "👀 Reçu"),
    BUSY("⏳ Already running. !stop to interrupt.", "⏳ Déjà en cours. !stop pour interrompre."),
    AWAITS_DECISION("#%1$s is waiting for !allow %1$s or !deny %1$s.", "#%1$s attend !allow %1$s ou !deny %1$s."),
    QUEUED("📥 Queued, with %s ahead.", "📥 En file d’attente, position %s."),
    QUEUE_FULL(
            "⚠️ The queue is full (%s prompts), so the latest ones were not kept. Send them again later.",
            "⚠️ La file est pleine (%s demandes) : les dernières n’ont pas été gardées. Renvoyez-les plus tard."),
    STILL_RUNNING(
            "⏱️ The agent is still running after %s. I will post the answer when it comes; !stop interrupts.",
            "⏱️ L’agent travaille toujours après %s. La réponse viendra ici ; !stop pour interrompre."),
    RETRYING(
            "🔄 The model's provider is failing (%s). OpenCode keeps trying; !stop interrupts.",
            "🔄 Le fournisseur du modèle échoue (%s). OpenCode réessaie ; !stop pour interrompre."),
    STOPPED("🛑 Stopped.", "🛑 Arrêté."),
    DROPPED("🛑 Stopped. Waiting prompts dropped: %s.", "🛑 Arrêté. Messages en attente abandonnés : %s."),
    WORKING("⚙️ Working, %s", "⚙️ Au travail, %s"),
    SUMMARY_DONE("✅ Done in %s · %,d tokens · $%.4f", "✅ Terminé en %s · %,d jetons · %.4f $"),
    SUMMARY_FAILED("❌ Failed after %s · %,d tokens · $%.4f", "❌ Échec après %s · %,d jetons · %.4f $"),
    SUMMARY_STOPPED("⏹️ Stopped after %s · %,d tokens · $%.4f", "⏹️ Arrêté après %s · %,d jetons · %.4f $"),
    FROM_CONSOLE("💻 From the console: %s", "💻 Depuis la console : %s"),
    FORGOTTEN(
            "🆕 The admin cleared this conversation. Your next message starts a new session, with the default project, model and agent.",
            "🆕 L’admin a effacé cette conversation. Votre prochain message ouvrira une nouvelle session, avec le projet, le modèle et l’agent par défaut."),
    COMPACTED("🗜️ Compacted.", "🗜️ Conversation résumée."),
    FILE_NAME("answer.md", "reponse.md"),
    WITHDRAWN(
            "🗑️ That prompt was deleted, so it will not run.",
            "🗑️ Cette demande a été supprimée : elle ne sera pas traitée."),
    RESULT_UNKNOWN(
            "⚠️ I do not know whether that command took effect. Check before you send it again.",
            "⚠️ Je ne sais pas si cette commande a pris effet. Vérifiez avant de la renvoyer."),
    QUEUE_USAGE("Write the prompt after !queue.", "Écrivez le message après !queue."),
    LISTEN_ALL(
            "👂 I answer every message from allowed users here.",
            "👂 Je réponds ici à tous les messages des personnes autorisées."),
    LISTEN_MENTIONS(
            "👂 When others are here, I answer only when mentioned or replied to. !listen all changes that.",
            "👂 Quand d’autres sont là, je ne réponds que si l’on me mentionne ou me répond. !listen all change cela."),
    HELP_QUEUE("line a prompt up behind the running one", "mettre un message à la suite de celui en cours"),
    HELP_LISTEN("when I answer in a room with other people", "quand je réponds dans un salon à plusieurs"),
    FILE_TOO_LARGE(
            "⚠️ That file is over %s kB, so it was not sent to the agent.",
            "⚠️ Ce fichier dépasse %s ko : il n’a pas été transmis à l’agent."),
    FILE_UNREADABLE(
            "⚠️ I could not fetch that file, so it was not sent to the agent.",
            "⚠️ Je n’ai pas pu récupérer ce fichier : il n’a pas été transmis à l’agent."),
    NOTHING_TO_STOP("Nothing is running.", "Rien n’est en cours."),
    NEW_SESSION(
            "🆕 Session forgotten. Your next message starts a new session.",
            "🆕 Session oubliée. Votre prochain message ouvrira une nouvelle session."),
    SESSION_REPLACED(
            "♻️ OpenCode lost this session, so the earlier context is gone. Going on in a new session.",
            "♻️ OpenCode a perdu cette session et son contexte. Je continue dans une nouvelle session."),
    STATUS_IDLE("💤 Idle.", "💤 Au repos."),
    STATUS_RUNNING("⚙️ Running for %s.", "⚙️ En cours depuis %s."),
    STATUS_SESSION("Session: %s", "Session : %s"),
    STATUS_NO_SESSION("No session yet.", "Pas encore de session."),

    HELP("Write a message and the agent answers. Commands:", "Écrivez un message et l’agent répond. Commandes :"),
    HELP_NEW("forget the session and start afresh", "oublier la session et repartir de zéro"),
    HELP_STOP("interrupt the agent", "interrompre l’agent"),
    HELP_STATUS("what the agent is doing", "ce que fait l’agent"),
    HELP_HELP("this list", "cette liste"),

    UPSTREAM_DOWN(
            "⚠️ OpenCode is not reachable, so nothing was run. Try again when it is back.",
            "⚠️ OpenCode est injoignable : rien n’a été lancé. Réessayez à son retour."),
    UPSTREAM_PASSWORD(
            "⚠️ OpenCode refuses the bridge's password. The admin should check OPENCODE_SERVER_PASSWORD.",
            "⚠️ OpenCode refuse le mot de passe de la passerelle. L’admin doit vérifier OPENCODE_SERVER_PASSWORD."),
    UPSTREAM_TOO_OLD(
            "⚠️ This OpenCode is too old (%s), so nothing was run. The admin should upgrade it.",
            "⚠️ Cet OpenCode est trop ancien (%s) : rien n’a été lancé. L’admin doit le mettre à jour."),
    FOLDER_GONE(
            "⚠️ OpenCode cannot open the project's folder, %s. It may have been deleted or moved. Choose another with !project.",
            "⚠️ OpenCode ne peut pas ouvrir le dossier du projet, %s. Il a peut-être été supprimé ou déplacé. Choisissez-en un autre avec !project."),
    TOO_LARGE(
            "⚠️ A prompt's files may total %s MB, so this one was not run.",
            "⚠️ Les fichiers d’un message ne peuvent dépasser %s Mo en tout : celui-ci n’a pas été traité."),
    CUT_SHORT(
            "✂️ The answer was cut short by the model's output limit or its provider's filter. Ask the agent to go on.",
            "✂️ La réponse a été tronquée par la limite de sortie du modèle ou le filtre de son fournisseur. Demandez à l’agent de continuer."),
    UPSTREAM_REFUSED("⚠️ OpenCode refused: %s", "⚠️ OpenCode a refusé : %s"),
    SESSION_GONE(
            "⚠️ The session was deleted in OpenCode. Your next message starts a new one.",
            "⚠️ La session a été supprimée dans OpenCode. Votre prochain message en ouvrira une nouvelle."),
    CUT_OFF(
            "⚠️ The turn was cut off: OpenCode stopped or restarted. It was not run again, as it may have had effects.",
            "⚠️ Le tour a été coupé : OpenCode s’est arrêté ou a redémarré. Il n’a pas été relancé, car il a pu avoir"
                    + " des effets."),
    AGENT_FAILED("⚠️ The agent failed: %s", "⚠️ L’agent a échoué : %s"),
    EMPTY_REPLY("⚠️ The agent ended with an empty reply.", "⚠️ L’agent a terminé sur une réponse vide."),
    TOOL_DENIED(
            "⚠️ The turn ended because a request from the agent was denied.",
            "⚠️ L’agent s’est arrêté car une demande de l’agent a été refusée."),
    STOP_UNCONFIRMED(
            "⚠️ OpenCode did not confirm the stop, so the agent may still be at work. The room is free.",
            "⚠️ OpenCode n’a pas confirmé l’arrêt : l’agent travaille peut-être encore. Le salon est libre."),
    INTERNAL(
            "⚠️ The bridge failed on this message. Its log has the cause.",
            "⚠️ La passerelle a échoué sur ce message. Son journal en donne la cause."),
    ANSWER_REFUSED(
            "⚠️ The homeserver refused a part of the answer: %s",
            "⚠️ Le serveur a refusé une partie de la réponse : %s"),

    MUTED(
            "🔇 I was not allowed to speak here, so I did not act on “%s”. Send it again if you still want it.",
            "🔇 Je n’avais pas le droit de parler ici : je n’ai pas traité « %s ». Renvoyez-le si besoin."),
    MUTED_MORE(
            "🔇 Nor did I act on the other prompts and commands from that time, here or in threads, except to stop or deny.",
            "🔇 Je n’ai pas non plus traité les autres demandes et commandes de cette période, ici ou dans les fils, sauf les arrêts et les refus."),

    UNSUPPORTED(
            "⚠️ I can only pass on text, UTF-8 text files and PNG, JPEG, GIF or WebP images, so this was not run.",
            "⚠️ Je ne transmets que du texte, des fichiers texte UTF-8 et des images PNG, JPEG, GIF ou WebP : ceci n’a pas été traité."),
    MISSED(
            "⚠️ I could not read all that was sent here while I was away, so some messages were missed and not run."
                    + " Send again any that got no answer.",
            "⚠️ Je n’ai pas pu lire tout ce qui a été envoyé ici en mon absence : des messages ont été manqués et"
                    + " n’ont pas été traités. Renvoyez ceux qui sont restés sans réponse."),
    RESTORED(
            "♻️ I was restored from a backup. Messages above that got no answer will get none. Some may have run, so check before you send one again.",
            "♻️ J’ai été restauré depuis une sauvegarde. Les messages ci-dessus restés sans réponse n’en auront pas. Certains ont pu être traités : vérifiez avant de les renvoyer."),
    UNDECRYPTABLE(
            "🔒 I could not decrypt what you sent, so it was not run. Send it again; if that fails too, type"
                    + " /discardsession in Element first.",
            "🔒 Je n’ai pas pu déchiffrer votre envoi : il n’a pas été traité. Renvoyez-le ; si cela échoue encore,"
                    + " tapez d’abord /discardsession dans Element."),
    PLAINTEXT(
            "🔒 That message was not encrypted although this room is, so it was not run.",
            "🔒 Ce message n’était pas chiffré alors que le salon l’est : il n’a pas été traité."),
    UNSIGNED_DEVICE(
            "🔒 That message came from a device that you have not verified, so it was not run. Verify the device in"
                    + " your client's settings, then send it again.",
            "🔒 Ce message vient d’un appareil que vous n’avez pas vérifié : il n’a pas été traité. Vérifiez l’appareil"
                    + " dans les paramètres de votre client, puis renvoyez-le."),
    FOREIGN_DEVICE(
            "🔒 That message was not encrypted by one of its sender's devices, so it was not run.",
            "🔒 Ce message n’a pas été chiffré par un appareil de son expéditeur : il n’a pas été traité."),
    ECHO(
            "🔁 Someone keeps repeating my messages. I am ignoring these echoes.",
            "🔁 Quelqu’un répète mes messages. J’ignore ces échos.");

    private final String english;
    private final String french;

    Phrase(String english, String french) {
        this.english = english;
        this.french = french;
    }

    @Override
    public String english() {
        return english;
    }

    @Override
    public String french() {
        return french;
    }

    public static Phrase of(Failure.Kind failure) {
        return switch (failure) {
            case BUSY -> BUSY;
            case QUEUE_FULL -> QUEUE_FULL;
            case UPSTREAM_DOWN, UPSTREAM_SILENT -> UPSTREAM_DOWN;
            case UPSTREAM_PASSWORD -> UPSTREAM_PASSWORD;
            case UPSTREAM_REFUSED -> UPSTREAM_REFUSED;
            case UPSTREAM_TOO_OLD -> UPSTREAM_TOO_OLD;
            case SESSION_GONE -> SESSION_GONE;
            case FOLDER_GONE -> FOLDER_GONE;
            case TOO_LARGE -> TOO_LARGE;
            case CUT_SHORT -> CUT_SHORT;
            case CUT_OFF -> CUT_OFF;
            case AGENT_FAILED -> AGENT_FAILED;
            case EMPTY_REPLY -> EMPTY_REPLY;
            case TOOL_DENIED -> TOOL_DENIED;
            case STOP_UNCONFIRMED -> STOP_UNCONFIRMED;
            case STORAGE, INTERNAL -> INTERNAL;
        };
    }
}
