package ocbridge.common.phrase;

import ocbridge.common.failure.Failure;

/** What the daemon says about turns, sessions, requests and away runs. */
public enum Phrase implements Wording {
    // Messages and turns
    RECEIVED("👀 Received", "👀 Reçu"),
    BUSY("⏳ Already running. !stop to interrupt.", "⏳ Déjà en cours. !stop pour interrompre."),
    BUSY_CHOICES(
            "!steer passes your message to the running turn, and !queue runs it afterwards.",
            "!steer transmet votre message au tour en cours, et !queue le lance ensuite."),
    STEERING("🧭 The agent will read this at its next step.", "🧭 L’agent lira ce message à sa prochaine étape."),
    STEER_MISSED(
            "📥 Your correction could not join that turn, so it is queued.",
            "📥 Votre correction n’a pas pu rejoindre ce tour : elle est mise en file d’attente."),
    OWNERS_ARE("Owners: %s", "Propriétaires : %s"),
    REQUEST_FOR_MEMBER(
            "It is for the member %s. Only an owner can decide.",
            "C’est pour le membre %s. Seul un propriétaire peut décider."),
    FROM_SCRIPT("📨 From a script: %s", "📨 Depuis un script : %s"),
    STEER_USAGE("Write the correction after !steer.", "Écrivez la correction après !steer."),
    HELP_STEER("correct the running turn at its next step", "corriger le tour en cours à sa prochaine étape"),
    AWAITS_DECISION("#%1$s is waiting for !allow %1$s or !deny %1$s.", "#%1$s attend !allow %1$s ou !deny %1$s."),
    AWAITS_ANSWER("#%1$s is waiting for !answer %1$s and your text.", "#%1$s attend !answer %1$s et votre texte."),
    QUEUED("📥 Queued, with %s ahead.", "📥 En file d’attente, position %s."),
    QUEUE_FULL(
            "⚠️ The queue is full (%s prompts), so the latest ones were not kept. Send them again later.",
            "⚠️ La file est pleine (%s demandes) : les dernières n’ont pas été gardées. Renvoyez-les plus tard."),
    STILL_RUNNING(
            "⏱️ The agent is still running after %s. I will post the answer when it comes; !stop interrupts.",
            "⏱️ L’agent travaille toujours après %s. La réponse viendra ici ; !stop pour interrompre."),
    RETRYING(
            "🔄 The model's provider is failing (%s). The agent keeps trying; !stop interrupts.",
            "🔄 Le fournisseur du modèle échoue (%s). L’agent réessaie ; !stop pour interrompre."),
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
    FILE_REFUSED("⚠️ %s The message was not sent to the agent.", "⚠️ %s Le message n’a pas été transmis à l’agent."),
    FILE_LEFT_OUT("⚠️ %s The agent gets the message without it.", "⚠️ %s L’agent reçoit le message sans ce fichier."),
    FILE_TOO_LARGE("“%s” is over %s.", "« %s » dépasse %s."),
    FILES_TOO_MANY("A prompt takes %s files at most.", "Un message accepte %s fichiers au plus."),
    FILE_UNREADABLE("I could not fetch “%s”.", "Je n’ai pas pu récupérer « %s »."),
    FILE_NOT_SAVED(
            "I could not save “%s”: .ocbridge/inbox in the project must be a folder that I can write to, not a link.",
            "Je n’ai pas pu enregistrer « %s » : .ocbridge/inbox, dans le projet, doit être un dossier où je peux écrire, pas un lien."),
    FILE_PROJECT_ELSEWHERE(
            "I cannot save “%s”, since the project is on another machine. Only pictures and short UTF-8 texts can reach it.",
            "Je ne peux pas enregistrer « %s », car le projet est sur une autre machine. Seuls les images et les textes UTF-8 courts lui parviennent."),
    FILE_IN_HOME_FOLDER(
            "I do not save “%s” in a home folder. Set OPENCODE_WORKSPACE to a project.",
            "Je n’enregistre pas « %s » dans un dossier personnel. Indiquez un projet dans OPENCODE_WORKSPACE."),
    FILE_NOT_USED(
            "That command takes no file. Reply to the file to give it to the agent.",
            "Cette commande ne prend pas de fichier. Répondez au fichier pour le transmettre à l’agent."),
    SIZE_BYTES("%s bytes", "%s octets"),
    SIZE_KILOBYTES("%s kB", "%s ko"),
    SIZE_MEGABYTES("%s MB", "%s Mo"),
    VOICE_OFF(
            "🎙️ Voice notes are not set up, so this one was not run. The admin can set TRANSCRIBE_URL.",
            "🎙️ Les messages vocaux ne sont pas activés : celui-ci n’a pas été traité. L’admin peut définir TRANSCRIBE_URL."),
    VOICE_LISTENING("🎙️ Transcribing…", "🎙️ Transcription en cours…"),
    VOICE_HEARD("🎙️ “%s”", "🎙️ « %s »"),
    VOICE_SILENT(
            "🎙️ I heard no words in that voice note, so nothing was run.",
            "🎙️ Je n’ai entendu aucun mot dans ce message vocal : rien n’a été lancé."),
    VOICE_FAILED(
            "⚠️ That voice note could not be transcribed (%s), so it was not run.",
            "⚠️ Ce message vocal n’a pas pu être transcrit (%s) : il n’a pas été traité."),
    VOICE_TOO_LARGE(
            "⚠️ That voice note is over %s MB, so it was not run.",
            "⚠️ Ce message vocal dépasse %s Mo : il n’a pas été traité."),
    VOICE_UNREADABLE(
            "⚠️ I could not fetch that voice note, so it was not run.",
            "⚠️ Je n’ai pas pu récupérer ce message vocal : il n’a pas été traité."),
    NOTHING_TO_STOP("Nothing is running.", "Rien n’est en cours."),
    NEW_SESSION(
            "🆕 Session forgotten. Your next message starts a new session.",
            "🆕 Session oubliée. Votre prochain message ouvrira une nouvelle session."),
    SESSION_REPLACED(
            "♻️ The agent lost this session, so the earlier context is gone. Going on in a new session.",
            "♻️ L’agent a perdu cette session et son contexte. Je continue dans une nouvelle session."),
    STATUS_IDLE("💤 Idle.", "💤 Au repos."),
    STATUS_RUNNING("⚙️ Running for %s.", "⚙️ En cours depuis %s."),
    STATUS_SESSION("Session: %s", "Session : %s"),
    STATUS_NO_SESSION("No session yet.", "Pas encore de session."),

    HELP("Write a message and the agent answers. Commands:", "Écrivez un message et l’agent répond. Commandes :"),
    HELP_MORE("More commands:", "Autres commandes :"),
    HELP_NEW("forget the session and start afresh", "oublier la session et repartir de zéro"),
    HELP_STOP("interrupt the agent", "interrompre l’agent"),
    HELP_STATUS("what the agent is doing", "ce que fait l’agent"),
    HELP_HELP("this list", "cette liste"),
    DID_YOU_MEAN(
            "That is not a command, so nothing was run. Did you mean %s?",
            "Ce n’est pas une commande : rien n’a été lancé. Vouliez-vous dire %s ?"),

    UPSTREAM_DOWN(
            "⚠️ The agent is not reachable, so nothing was run. Try again when it is back.",
            "⚠️ L’agent est injoignable : rien n’a été lancé. Réessayez à son retour."),
    UPSTREAM_PASSWORD(
            "⚠️ OpenCode refuses the bridge's password. The admin should check OPENCODE_SERVER_PASSWORD, or this backend's own.",
            "⚠️ OpenCode refuse le mot de passe de la passerelle. L’admin doit vérifier OPENCODE_SERVER_PASSWORD, ou celui de ce backend."),
    NO_WORKTREE(
            "⚠️ This conversation's worktree could not be made, so nothing was run. %s",
            "⚠️ La copie de travail de cette conversation n’a pas pu être créée : rien n’a été lancé. %s"),
    CANNOT_DO("⚠️ The agent cannot do that here.", "⚠️ L’agent ne peut pas faire cela ici."),
    NO_FILE_CHANGES(
            "⚠️ This backend does not record what each prompt changed, so I cannot show it or take it back.",
            "⚠️ Ce backend ne garde pas ce que chaque message a modifié : je ne peux ni l’afficher ni l’annuler."),
    NO_COMPACTION(
            "⚠️ This backend cannot be asked to compact a session, but `!run` lists its own commands and `!new` starts afresh.",
            "⚠️ Ce backend ne compacte pas une session sur demande, mais `!run` liste ses propres commandes et `!new` repart de zéro."),
    NO_PICTURES(
            "⚠️ This backend takes no pictures, so nothing was run.",
            "⚠️ Ce backend n’accepte pas les images : rien n’a été exécuté."),
    UPSTREAM_TOO_OLD(
            "⚠️ This OpenCode is too old (%s), so nothing was run. The admin should upgrade it.",
            "⚠️ Cet OpenCode est trop ancien (%s) : rien n’a été lancé. L’admin doit le mettre à jour."),
    FOLDER_GONE(
            "⚠️ The agent cannot open the project's folder, %s. It may have been deleted or moved. Choose another with !project.",
            "⚠️ L’agent ne peut pas ouvrir le dossier du projet, %s. Il a peut-être été supprimé ou déplacé. Choisissez-en un autre avec !project."),
    TOO_LARGE(
            "⚠️ A prompt's files may total %s MB, so this one was not run.",
            "⚠️ Les fichiers d’un message ne peuvent dépasser %s Mo en tout : celui-ci n’a pas été traité."),
    CUT_SHORT(
            "✂️ The answer was cut short by the model's output limit or its provider's filter. Ask the agent to go on.",
            "✂️ La réponse a été tronquée par la limite de sortie du modèle ou le filtre de son fournisseur. Demandez à l’agent de continuer."),
    UPSTREAM_REFUSED("⚠️ The agent refused: %s", "⚠️ L’agent a refusé : %s"),
    SESSION_GONE(
            "⚠️ The session was deleted in the agent. Your next message starts a new one.",
            "⚠️ La session a été supprimée dans l’agent. Votre prochain message en ouvrira une nouvelle."),
    CUT_OFF(
            "⚠️ The turn was cut off: the agent stopped or restarted. It was not run again, as it may have had effects.",
            "⚠️ Le tour a été coupé : l’agent s’est arrêté ou a redémarré. Il n’a pas été relancé, car il a pu avoir"
                    + " des effets."),
    AGENT_FAILED("⚠️ The agent failed: %s", "⚠️ L’agent a échoué : %s"),
    REFUSED_CONTENT(
            "If the provider refuses a picture or a file, every later prompt fails too while the session holds it."
                    + " !undo takes back the last prompt: repeat it until that one is gone. !new starts afresh.",
            "Si le fournisseur refuse une image ou un fichier, les messages suivants échouent aussi tant que la session"
                    + " le contient. !undo annule le dernier message : répétez-le jusqu’à celui-là. !new repart de zéro."),
    EMPTY_REPLY("⚠️ The agent ended with an empty reply.", "⚠️ L’agent a terminé sur une réponse vide."),
    TOOL_DENIED(
            "⚠️ The turn ended because a request from the agent was denied.",
            "⚠️ L’agent s’est arrêté car une demande de l’agent a été refusée."),
    BACKEND_REMOVED(
            "⚠️ This conversation’s backend is no longer in the settings. Choose another with `!backend`.",
            "⚠️ Le backend de cette conversation n’est plus dans les réglages. Choisissez-en un autre avec `!backend`."),
    PROJECT_UNTRUSTED(
            "⚠️ That backend would obey the project’s %s without asking, so nothing was sent to it. Move it out of the project, or choose another backend with `!backend`.",
            "⚠️ Ce backend obéirait sans demander à %s, dans le projet : rien ne lui a été envoyé. Sortez-le du projet, ou choisissez un autre backend avec `!backend`."),
    POLICY_UNENFORCEABLE(
            "⚠️ That backend cannot be made to ask before it acts, so nothing was sent to it. Choose another with `!backend`, or set `APPROVALS=opencode` to let it act unasked.",
            "⚠️ Ce backend ne peut pas être contraint à demander avant d’agir : rien ne lui a été envoyé. Choisissez-en un autre avec `!backend`, ou réglez `APPROVALS=opencode` pour le laisser agir sans demander."),
    DECISION_REFUSED(
            "⚠️ The agent would not take the answer to a request, so I am stopping the turn.",
            "⚠️ L’agent n’a pas accepté la réponse à une demande : j’arrête donc le tour."),
    STOP_UNCONFIRMED(
            "⚠️ The agent did not confirm the stop, so it may still be at work. The room is free.",
            "⚠️ L’agent n’a pas confirmé l’arrêt : il travaille peut-être encore. Le salon est libre."),
    INTERNAL(
            "⚠️ The bridge failed on this message. Its log has the cause.",
            "⚠️ La passerelle a échoué sur ce message. Son journal en donne la cause."),
    GET_USAGE(
            "Name a file of the project, as in !get docs/report.pdf",
            "Indiquez un fichier du projet, par exemple !get docs/rapport.pdf"),
    SEND_MISSING(
            "⚠️ %s was not sent: the project has no such file, or it cannot be read.",
            "⚠️ %s n’a pas été envoyé : ce fichier est absent du projet, ou illisible."),
    SEND_FORBIDDEN(
            "⚠️ %s was not sent: it is outside the project, or may hold secrets.",
            "⚠️ %s n’a pas été envoyé : il est hors du projet, ou peut contenir des secrets."),
    SEND_NOT_A_FILE("⚠️ %s was not sent: it is not a file.", "⚠️ %s n’a pas été envoyé : ce n’est pas un fichier."),
    SEND_TOO_LARGE("⚠️ %s was not sent: it is over %s.", "⚠️ %s n’a pas été envoyé : il dépasse %s."),
    SEND_REFUSED("⚠️ The homeserver did not take %s: %s", "⚠️ Le serveur n’a pas accepté %s : %s"),
    SEND_TOO_MANY(
            "An answer sends %s files at most. Use !get for the rest: %s",
            "Une réponse envoie %s fichiers au plus. Utilisez !get pour les autres : %s"),
    SEND_ELSEWHERE(
            "⚠️ I cannot send files: the project is on another machine.",
            "⚠️ Je ne peux pas envoyer de fichier : le projet est sur une autre machine."),
    SEND_HOME_FOLDER(
            "⚠️ I send no files from a whole home folder. Set OPENCODE_WORKSPACE to a project.",
            "⚠️ Je n’envoie aucun fichier d’un dossier personnel entier. Indiquez un projet dans OPENCODE_WORKSPACE."),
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
            "⚠️ I can only pass on text and files, so this was not run.",
            "⚠️ Je ne transmets que du texte et des fichiers : ceci n’a pas été traité."),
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
            "🔁 Quelqu’un répète mes messages. J’ignore ces échos."),

    // Models, sessions, projects and changes
    HELP_MODEL("list the models, or switch", "lister les modèles, ou en changer"),
    HELP_AGENT("list the agents, or switch", "lister les agents, ou en changer"),
    HELP_SESSIONS("list or search the sessions that can be taken up", "lister ou chercher les sessions à reprendre"),
    HELP_RENAME("give this session a title", "donner un titre à cette session"),
    RENAMED("✏️ This session is now “%s”.", "✏️ Cette session s’appelle désormais « %s »."),
    RENAME_USAGE("Write the title, of %s characters at most.", "Écrivez le titre, de %s caractères au plus."),
    RECAP_PROMPT("Last prompt: %s", "Dernier message : %s"),
    RECAP_ANSWER("Last answer: %s", "Dernière réponse : %s"),
    RECAP_RUNNING("It is at work, and its answer will come here.", "Elle est en cours, et sa réponse viendra ici."),
    FROM_DESK("🖥️ From the terminal: %s", "🖥️ Depuis le terminal : %s"),
    STATUS_CONTEXT("Context: %s%% full (%s of %s tokens)", "Contexte : rempli à %s %% (%s jetons sur %s)"),
    STATUS_CONTEXT_UNBOUNDED("Context: %s tokens", "Contexte : %s jetons"),
    ARGUMENT_FILE("file", "fichier"),
    ARGUMENT_WORDS("words", "mots"),
    ARGUMENT_WHEN("when", "quand"),
    ARGUMENT_TITLE("title", "titre"),
    HELP_USE("take up a session", "reprendre une session"),
    HELP_PROJECT("list the projects, or switch", "lister les projets, ou en changer"),
    HELP_BACKEND("list the backends, or switch", "lister les backends, ou en changer"),
    BACKEND_SET(
            "🔀 The next prompt starts a new session on %s.",
            "🔀 Le prochain message ouvre une nouvelle session sur %s."),
    BACKEND_SAME("🔀 Already on %s.", "🔀 Déjà sur %s."),
    BACKEND_UP("up", "en service"),
    BACKEND_STANDBY("starts on first use", "démarre au premier usage"),
    BACKEND_DOWN("down", "en panne"),
    BACKEND_BUSY("%s busy", "%s en cours"),
    BACKEND_CANNOT_ASK("cannot be made to ask", "ne sait pas demander d’accord"),
    BACKEND_NEEDS_SETTING("needs APPROVALS=opencode", "exige APPROVALS=opencode"),
    STATUS_BACKEND("Backend: %s", "Backend : %s"),
    HELP_GET("send a file of the project", "envoyer un fichier du projet"),
    HELP_DIFF("show what the last prompt changed", "voir ce que le dernier message a modifié"),
    HELP_UNDO("take back the last prompt and its changes", "annuler le dernier message et ses modifications"),
    HELP_REDO("bring back all that was undone", "rétablir tout ce qui a été annulé"),
    HELP_COMPACT("summarise the session to free its context", "résumer la session pour libérer son contexte"),
    HELP_RUN("list commands and skills, or run one", "lister les commandes et compétences, ou en lancer une"),
    ARGUMENT_NAME("name", "nom"),
    ARGUMENT_REASON("reason", "raison"),
    ARGUMENT_PATH("path", "chemin"),
    ARGUMENT_TEXT("text", "texte"),
    ARGUMENT_PROMPT("prompt", "message"),
    PICK("Choose with !%s and a number or a name:", "Choisissez avec !%s et un numéro ou un nom :"),
    MORE(
            "… and %s more. Give part of a name to narrow the list.",
            "… et %s de plus. Donnez une partie du nom pour réduire la liste."),
    NO_CHOICE("There is nothing to choose from.", "Il n’y a rien à choisir."),
    UNKNOWN("⚠️ Nothing matches “%s”. !%s shows the list.", "⚠️ Rien ne correspond à « %s ». !%s affiche la liste."),
    MODEL_SET("✅ Model from the next prompt on: %s", "✅ Modèle dès le prochain message : %s"),
    AGENT_SET("✅ Agent from the next prompt on: %s", "✅ Agent dès le prochain message : %s"),
    PROJECT_SET(
            "📁 The next prompt starts a new session in %s",
            "📁 Le prochain message ouvre une nouvelle session dans %s"),
    PROJECT_SAME("📁 Already in %s", "📁 Déjà dans %s"),
    SESSION_LINE("%s · %s · %s ago", "%s · %s · il y a %s"),
    LIST_FIRST(
            "Send !sessions first: the numbers are those of its list.",
            "Envoyez d’abord !sessions : les numéros sont ceux de sa liste."),
    RESUMED("✅ Going on with “%s”.", "✅ Reprise de « %s »."),
    TAKEN("That session is in use elsewhere, or gone.", "Cette session est utilisée ailleurs, ou n’existe plus."),
    NO_PROMPT("This session has no prompt to act on.", "Cette session n’a aucun message sur lequel agir."),
    NO_CHANGES(
            "The last prompt changed no file that git can see. !changes shows all the work so far.",
            "Le dernier message n’a modifié aucun fichier visible par git. !changes montre tout le travail fait."),
    CHANGES("Files changed: %s (+%s −%s)", "Fichiers modifiés : %s (+%s −%s)"),
    UNDONE(
            "↩️ Undid “%s”. !redo brings it back, until the next prompt.",
            "↩️ « %s » est annulé. !redo le rétablit, jusqu’au prochain message."),
    UNDONE_SEVERAL(
            "↩️ Undid %2$s prompts, from “%1$s” on. !redo brings them back, until the next prompt.",
            "↩️ %2$s messages sont annulés, à partir de « %1$s ». !redo les rétablit, jusqu’au prochain message."),
    FILES_RESTORED("Files put back as they were: %s", "Fichiers remis comme avant : %s"),
    COMMIT_STAYS(
            "A git commit was made since, and it stays: only the files were put back.",
            "Un commit git a été fait depuis, et il reste : seuls les fichiers ont été remis."),
    TOO_FEW_PROMPTS(
            "⚠️ Nothing was undone. Prompts that this session can undo: %s.",
            "⚠️ Rien n’a été annulé. Messages que cette session peut annuler : %s."),
    UNDO_USAGE(
            "Write !undo, or !undo 3 for three prompts. !redo takes no number: it brings all of them back.",
            "Écrivez !undo, ou !undo 3 pour trois messages. !redo ne prend pas de nombre : il les rétablit tous."),
    CONFLICTS(
            "⚠️ Nothing was changed. These files may hold another conversation's work, which would be lost: %s. To go on all the same, send !%s force",
            "⚠️ Rien n’a été modifié. Ces fichiers peuvent contenir le travail d’une autre conversation, qui serait perdu : %s. Pour continuer quand même, envoyez !%s force"),
    REDONE("↪️ Brought back all that was undone.", "↪️ Tout ce qui était annulé est rétabli."),
    FOLDER_BUSY(
            "⏳ Another conversation is at work in this project. Try again when it is done.",
            "⏳ Une autre conversation travaille dans ce projet. Réessayez quand elle aura fini."),
    NOTHING_UNDONE("Nothing is undone.", "Rien n’est annulé."),
    RUNS_UNASKED(
            "⚠️ “%s” was not run: it could run shell commands without your approval. Ask for the same in a prompt.",
            "⚠️ « %s » n’a pas été lancé : des commandes shell pourraient s’exécuter sans votre accord. Faites la même demande dans un message."),
    DEFAULT("left to the agent", "au choix de l’agent"),
    DETAILS(
            "Model: %s\nAgent: %s\nProject: %s\nWaiting prompts: %s\nOpen requests: %s\nCost: $%.4f",
            "Modèle : %s\nAgent : %s\nProjet : %s\nMessages en attente : %s\nAutorisations et questions ouvertes : %s\nCoût : %.4f $"),

    // Permissions and questions
    REQUEST_SHELL("🔐 **#%s** %s wants to run:", "🔐 **#%s** %s veut exécuter :"),
    REQUEST_OUTSIDE_FOLDER(
            "🔐 **#%s** %s wants to reach outside its folder:", "🔐 **#%s** %s veut sortir de son dossier :"),
    REQUEST_OTHER("🔐 **#%s** %s asks for %s:", "🔐 **#%s** %s demande %s :"),
    REQUEST_AGENT("The agent", "L’agent"),
    REQUEST_SUBAGENT("A subagent", "Un sous-agent"),
    REQUEST_TURTLE("The turtle %s", "La tortue %s"),
    REQUEST_IN_FOLDER("In the folder %s.", "Dans le dossier %s."),
    REQUEST_IN_BACKGROUND("In the background.", "En arrière-plan."),
    REQUEST_HOW_TO_DECIDE("`!allow %1$s` · `!deny %1$s [reason]`", "`!allow %1$s` · `!deny %1$s [raison]`"),
    REQUEST_HOW_TO_GRANT(" · `!always %s` also allows %s here", " · `!always %s` autorise aussi %s ici"),
    REQUEST_HOW_TO_PICK("Reply with a number, or in your own words.", "Répondez par un numéro, ou avec vos mots."),
    REQUEST_HOW_TO_PICK_SEVERAL(
            "Reply with one or several numbers, or in your own words.",
            "Répondez par un ou plusieurs numéros, ou avec vos mots."),
    REQUEST_HOW_TO_WRITE("Reply in your own words.", "Répondez avec vos mots."),

    REQUEST_ALLOWED("✅ #%s allowed.", "✅ #%s autorisé."),
    REQUEST_ALWAYS(
            "✅ #%s allowed. Granted in this conversation, until !new: %s",
            "✅ #%s autorisé. Accordé dans cette conversation, jusqu’à !new : %s"),
    REQUEST_DENIED("🚫 #%s denied.", "🚫 #%s refusé."),
    REQUEST_ANSWERED("✅ #%s answered.", "✅ #%s : réponse transmise."),
    REQUEST_TIMED_OUT(
            "⌛ #%s got no answer in time, so it was denied.", "⌛ #%s est resté sans réponse : il a été refusé."),
    REQUEST_ELSEWHERE("☑️ #%s was answered elsewhere.", "☑️ #%s a reçu une réponse ailleurs."),
    REQUEST_DENIED_TOO_LATE(
            "❗ #%s had already been accepted elsewhere, so the denial had no effect.",
            "❗ #%s avait déjà été accepté ailleurs : le refus est resté sans effet."),
    REQUEST_NOT_TAKEN_YET(
            "🕓 #%s: the agent has not confirmed your answer yet. I will say what becomes of it.",
            "🕓 #%s : l’agent n’a pas encore confirmé votre réponse. Je vous dirai ce qu’il en est."),
    REQUEST_NO_EFFECT(
            "☑️ #%s ended before the agent got your answer, which had no effect.",
            "☑️ #%s a pris fin avant que l’agent reçoive votre réponse, qui est restée sans effet."),
    REQUEST_UNCONFIRMED(
            "❔ #%s: I sent your answer, but the agent did not confirm it. It may have taken effect.",
            "❔ #%s : j’ai transmis votre réponse, mais l’agent ne l’a pas confirmée. Elle a pu prendre effet."),

    REQUEST_WITHDRAWN("☑️ #%s is closed: its turn has ended.", "☑️ #%s est close : son tour est terminé."),
    REQUEST_ONLY_ONCE(
            "Requests like this one are approved one at a time: !allow %s.",
            "Ce genre de demande s’autorise une par une : !allow %s."),
    REQUEST_NONE_OPEN("No request is open.", "Aucune demande n’est ouverte."),
    REQUEST_NOT_OPEN("That request is not open. Open: %s", "Cette demande n’est pas ouverte. Ouvertes : %s"),
    REQUEST_WHICH(
            "Say which request you mean, as in !%s %s. Open: %s",
            "Précisez la demande, par exemple !%s %s. Ouvertes : %s"),
    REQUEST_IS_QUESTION(
            "#%1$s is a question: !answer %1$s, then your answer.",
            "#%1$s est une question : !answer %1$s, puis votre réponse."),
    REQUEST_IS_PERMISSION(
            "#%1$s is a permission: !allow %1$s or !deny %1$s.",
            "#%1$s est une permission : !allow %1$s ou !deny %1$s."),
    REQUEST_ONLY_ONE("That question takes a single choice.", "Cette question n’accepte qu’un choix."),
    REQUEST_REACTION_UNSAFE(
            "🔒 Reactions are not encrypted, so 👍 does not approve in this room. Write !allow %s.",
            "🔒 Les réactions ne sont pas chiffrées : 👍 n’autorise rien dans ce salon. Écrivez !allow %s."),

    HELP_ALLOW("allow a request once", "autoriser une demande une fois"),
    HELP_ALWAYS(
            "allow it, and its like in this conversation",
            "l’autoriser, ainsi que ses semblables dans cette conversation"),
    HELP_DENY("refuse it; with a reason the agent goes on", "la refuser ; avec une raison, l’agent continue"),
    HELP_ANSWER("answer one of several open questions", "répondre à l’une des questions ouvertes"),

    // Away runs
    AWAY_STARTED(
            "🌙 Away run started in %s. It ends by itself, after %s or $%.2f at most. !away stop ends it now.",
            "🌙 Travail autonome lancé dans %s. Il s’arrêtera seul, après %s ou %.2f $ au plus. !away stop l’arrête tout de suite."),
    AWAY_RUNNING(
            "🌙 An away run has been going for %s. !away stop ends it.",
            "🌙 Un travail autonome est en cours depuis %s. !away stop l’arrête."),
    AWAY_USAGE(
            "No away run is going here. Start one with !away and a ticket, or go on from a handoff with !away resume.",
            "Aucun travail autonome en cours ici. Lancez-en un avec !away suivi d’un ticket, ou reprenez une passation avec !away resume."),
    HELP_AWAY(
            "work on a ticket unattended; also resume, stop",
            "traiter un ticket sans surveillance ; aussi resume, stop"),

    AWAY_BAD_TICKET("A ticket is 1 to %d characters.", "Un ticket compte de 1 à %d caractères."),
    AWAY_BACKEND_UNFIT(
            "The backend %s cannot work unattended. That needs one on this machine that can be held to the away policy.",
            "Le backend %s ne peut pas travailler sans surveillance. Il en faut un qui soit sur cette machine et qui puisse être tenu aux règles du mode autonome."),
    AWAY_NOT_A_REPOSITORY(
            "An away run needs %s to be the top of a git repository, on the daemon's machine.",
            "Un travail autonome exige que %s soit la racine d’un dépôt git, sur la machine de la passerelle."),
    AWAY_FOLDER_TAKEN(
            "Another away run is at work in %s. With WORKTREES=threads, runs work side by side.",
            "Un autre travail autonome est en cours dans %s. Avec WORKTREES=threads, ils travaillent côte à côte."),
    AWAY_NO_SUCH_PROJECT(
            "“%s” does not name one project. They are: %s", "« %s » ne désigne pas un seul projet. Les voici : %s"),
    AWAY_NO_SUCH_ROOM(
            "“%s” does not name one room. Give its ID from `ocbridge sessions`. A room is listed once it has sent the bot a message.",
            "« %s » ne désigne pas un seul salon. Donnez son ID dans `ocbridge sessions`. Un salon y figure dès qu’il a écrit au bot."),
    AWAY_HANDED_OVER(
            "This conversation now goes on from that run: ask about it, or send !changes. !sessions leads back to the earlier session.",
            "Cette conversation reprend la suite de ce travail : posez vos questions, ou envoyez !changes. !sessions ramène à la session précédente."),
    AWAY_NOT_HANDED_OVER(
            "This conversation has other work in hand. To go on from that run, send !use %s",
            "Cette conversation a un autre travail en cours. Pour reprendre la suite de celui-ci, envoyez !use %s"),
    AWAY_NO_HANDOFF("There is no handoff to resume from in %s.", "Il n’y a aucune passation à reprendre dans %s."),
    AWAY_BAD_POLICY("The away policy cannot be used. %s", "La politique du travail autonome est inutilisable. %s"),

    REFUSAL_NOBODY("Nobody is there to answer.", "Personne n’est là pour répondre."),
    REFUSAL_UNKNOWN_ARGUMENTS(
            "The call's arguments are not known, so it cannot be checked.",
            "Les arguments de l’appel sont inconnus : il ne peut pas être vérifié."),
    REFUSAL_BACKGROUND(
            "The run ends with your turn, so nothing may run in the background.",
            "Le travail se termine avec le tour : rien ne peut tourner en arrière-plan."),
    REFUSAL_SUBAGENT("That subagent is not on the allowlist.", "Ce sous-agent n’est pas dans la liste autorisée."),
    REFUSAL_TOOL("That tool is not on the allowlist.", "Cet outil n’est pas dans la liste autorisée."),
    REFUSAL_COMMAND("That command is not on the allowlist.", "Cette commande n’est pas dans la liste autorisée."),
    REFUSAL_NOT_PLAIN(
            "Only plain commands run here, joined by && or |: no redirection, substitution, variable, unquoted wildcard, loop or cd. Use the tool's workdir to change folder.",
            "Seules les commandes simples sont permises, reliées par && ou | : ni redirection, ni substitution, ni variable, ni joker hors guillemets, ni boucle, ni cd. Le workdir de l’outil permet de changer de dossier."),
    REFUSAL_OUTSIDE("That is outside the workspace.", "C’est en dehors de l’espace de travail."),
    REFUSAL_GIT_FOLDER("Nothing may be written into .git.", "Rien ne peut être écrit dans .git."),
    REFUSAL_CONFIGURATION(
            "OpenCode's configuration may not be changed.", "La configuration d’OpenCode ne peut pas être modifiée."),
    REFUSAL_PROTECTED("The admin protects that path.", "L’admin protège ce chemin."),
    REFUSAL_DELETING("Deleting is always refused.", "La suppression est toujours refusée."),
    REFUSAL_PACKAGES(
            "Managing or publishing packages is always refused.",
            "La gestion et la publication de paquets sont toujours refusées."),
    REFUSAL_GIT(
            "Destructive or publishing git is always refused.",
            "Les commandes git qui détruisent ou publient sont toujours refusées."),
    REFUSAL_ROOT("Root privileges are always refused.", "Les privilèges root sont toujours refusés."),
    REFUSAL_MAVEN(
            "That Maven goal fetches, publishes or runs other programs.",
            "Ce goal Maven télécharge, publie ou lance d’autres programmes."),
    REFUSAL_GIT_OUTPUT(
            "Git may not write files or run other programs.",
            "Git ne peut ni écrire de fichiers ni lancer d’autres programmes."),
    REFUSAL_KILLING(
            "Stopping processes or the machine is always refused.",
            "L’arrêt de processus ou de la machine est toujours refusé."),
    REFUSAL_INDIRECT(
            "A command that runs another cannot be checked.",
            "Une commande qui en lance une autre ne peut pas être vérifiée."),
    REFUSAL_BY_RULE("One of the agent's own rules denies it.", "Une règle de l’agent l’interdit."),
    REFUSAL_ADVICE(
            "Do not work around this. If the ticket needs it, write the handoff.",
            "Ne contournez pas ce refus. Si le ticket l’exige, rédigez la passation."),
    AWAY_A_QUESTION("a question", "une question"),

    HANDOFF_SECTIONS(
            "Decisions, Files, Tests, Failures, What remains, Exact next action",
            "Décisions, Fichiers, Tests, Échecs, Ce qui reste, Prochaine action exacte (in French, as is the whole file)"),
    HANDOFF_TEXT("""
            # Handoff

            Written by ocbridge, since the agent left none. How the run ended: %s.

            ## Ticket

            %s

            ## Decisions, tests and what remains

            %s

            ## Files

            %s

            ## Failures

            %s

            %s

            ## Exact next action

            Read .opencode/work/current_ticket.md and `git diff`, run the tests, and go on from the first step that is not done.""", """
            # Passation

            Rédigée par ocbridge, car l’agent n’en a pas laissé. Fin du travail : %s.

            ## Ticket

            %s

            ## Décisions, tests et ce qui reste

            %s

            ## Fichiers

            %s

            ## Échecs

            %s

            %s

            ## Prochaine action exacte

            Lire .opencode/work/current_ticket.md et `git diff`, lancer les tests, puis reprendre à la première étape non terminée."""),
    HANDOFF_NO_NOTES("The agent kept no notes.", "L’agent n’a pas pris de notes."),
    HANDOFF_EARLIER("The handoff before this one:", "La passation précédente :"),
    HANDOFF_TICKET("Finish what the handoff describes.", "Terminer ce que décrit la passation."),
    HANDOFF_TIME_LIMIT("time limit", "limite de temps"),
    HANDOFF_COST_LIMIT("cost limit", "limite de coût"),
    HANDOFF_STOPPED("stopped", "arrêt demandé"),
    HANDOFF_FAILED("failed", "échec"),

    AWAY_DONE("✅ **Away run finished**", "✅ **Travail autonome terminé**"),
    AWAY_HANDOFF("📋 **Away run handed off**", "📋 **Travail autonome : passation**"),
    AWAY_TIME_LIMIT("⏱️ **Away run ended at its time limit**", "⏱️ **Travail autonome arrêté : limite de temps**"),
    AWAY_COST_LIMIT("💸 **Away run ended at its cost limit**", "💸 **Travail autonome arrêté : limite de coût**"),
    AWAY_STOPPED("🛑 **Away run stopped**", "🛑 **Travail autonome arrêté**"),
    AWAY_FAILED("⚠️ **Away run failed**", "⚠️ **Échec du travail autonome**"),
    AWAY_BRANCH("Its work is on the branch %s.", "Son travail est sur la branche %s."),
    AWAY_SPENT("%s · $%.4f", "%s · %.4f $"),
    AWAY_CHANGES("**Files changed: %d (+%d −%d)**", "**Fichiers modifiés : %d (+%d −%d)**"),
    AWAY_CHANGES_UNKNOWN(
            "**The agent could not say which files changed.**",
            "**L’agent n’a pas pu dire quels fichiers ont changé.**"),
    AWAY_REFUSED("**Refused: %d**", "**Refus : %d**"),
    AWAY_HOW_TO_RESUME(
            "To go on from the handoff, start a run in the same place with `resume` as its ticket.",
            "Pour reprendre à partir de la passation, relancez au même endroit avec `resume` pour ticket.");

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
            case UNSUPPORTED -> CANNOT_DO;
            case NO_FILE_CHANGES -> NO_FILE_CHANGES;
            case NO_COMPACTION -> NO_COMPACTION;
            case NO_PICTURES -> NO_PICTURES;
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
            case DECISION_REFUSED -> DECISION_REFUSED;
            case BACKEND_REMOVED -> BACKEND_REMOVED;
            case PROJECT_UNTRUSTED -> PROJECT_UNTRUSTED;
            case POLICY_UNENFORCEABLE -> POLICY_UNENFORCEABLE;
            case STOP_UNCONFIRMED -> STOP_UNCONFIRMED;
            case NO_WORKTREE -> NO_WORKTREE;
            case STORAGE, INTERNAL -> INTERNAL;
        };
    }
}
