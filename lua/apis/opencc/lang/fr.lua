-- The only source in UTF-8: phrases.lua turns it into Latin-1.

local SLOW = "L'agent est lent : pas de réponse à temps. Il travaille peut-être encore.\n"
  .. "Pour attendre : opencc --resume";
local NO_RESUME = "Un message avec son propre --url ou --token ne peut pas être repris.";
local SLOW_ONE_OFF = "L'agent est lent : pas de réponse à temps. Il travaille peut-être encore.\n" .. NO_RESUME;
local SET_URL = "Tapez : opencc --url https://HOTE";
local SET_TOKEN = "Tapez : opencc --token JETON";

return {
  usage = [[
Usage : opencc [options] [message]
 --new        nouvelle conversation
 --resume --status --stop  le dernier
 --act, --serve  pilote la tortue
 --check      teste la connexion
 --url URL, --token JETON
    seuls : enregistrés ; sinon 1 fois
 --no-pager --verbose --help --version
Réglages : opencc.lang, opencc.timeout
Suite, en anglais : help opencc]],
  see_help = "Voir : opencc --help",
  needs_value = "%s attend une valeur.",
  unknown_option = "Option inconnue : %s.",
  late_option = "Placez %s avant le message. S'il en fait partie, commencez par : opencc --",
  stands_alone = "%s s'utilise sans message ni autre action.",

  prompt = "Message : ",
  saved = "Enregistré.",
  new_chat = "Le prochain message ouvre une nouvelle conversation.",
  waiting = "En attente de l'agent...",
  using = "Utilise %s...",
  approval = "En attente de l'accord de l'admin...",
  reconnecting = "Reconnexion...",
  stopping = "Arrêt de l'agent...",
  not_stopped = "L'agent travaille peut-être encore.\nPour réessayer : opencc --stop",
  no_text = "(L'agent n'a rien écrit.)",
  cut_short = "(Cette réponse est tronquée.)",
  shown_before = "(Cette réponse a déjà été affichée.)",
  turn_unsaved = "Le disque est plein : un redémarrage ferait perdre cette réponse.",
  more = "Entrée : suite, q : fin ",
  pick_one = "Tapez un numéro, ou votre réponse.",
  pick_many = "Tapez des numéros, ou votre réponse.",
  answer = "Réponse : ",
  answer_refused = "Cette réponse est refusée. (%s)",
  proxy = "Proxy : %s",
  chat = "Conversation : %s",
  all_well = "Tout va bien : HTTP, l'adresse, le jeton et OpenCode.",
  unfinished = "opencc : un message est sans réponse.\nTapez : opencc --resume",
  state_unsent = "Le dernier message n'est peut-être pas arrivé.\nTapez : opencc --resume",
  state_running = "L'agent travaille.",
  state_waiting = "L'agent attend une réponse.\nTapez : opencc --resume",
  state_done = "L'agent a répondu.\nTapez : opencc --resume",
  state_failed = "L'agent a échoué.\nPour la raison : opencc --resume",
  state_stopped = "L'agent est arrêté.",

  serving = "Aux ordres. Ctrl+T pour arrêter.",
  serve_once = "Le service ne reprendra pas après un redémarrage.",
  serve_retrying = "%s\nNouvel essai. Ctrl+T pour arrêter.",
  serve_stopping = "Arrêt de la tortue...",
  serve_stopped = "La tortue ne prend plus d'ordres.",
  program_intro = "L'agent veut lancer ce programme :",
  program_ask = "Le lancer ? (o/n) ",
  action_failed = "%s : %s",
  order_done = "Ordre exécuté.",
  order_failed = "Échec de l'ordre : %s",
  order_stopped = "Ordre arrêté.",
  order_refused = "Le programme n'a pas été lancé.",

  ask_url = "Tapez l'adresse du proxy, avec son chemin s'il en a un.",
  url = "Adresse : ",
  token = "Jeton : ",
  token_refused = "Le proxy a refusé ce jeton.",
  setup_left = "opencc est copié, mais pas réglé.\nRelancez l'installation.",
  installed = "opencc %s est prêt.\nEssayez : opencc bonjour",

  setting_missing = "n'est pas défini",
  setting_scheme = "doit commencer par https:// ou http://, puis un hôte",
  setting_url_characters = "ne peut contenir ni espace, ni accent, ni ? ou #",
  setting_number = "est enregistré comme nombre, pas comme texte",
  setting_not_text = "n'est pas enregistré comme texte",
  setting_token_characters = "ne peut contenir ni accent ni caractère de contrôle",
  setting_seconds = "doit être un nombre de secondes, 1 ou plus",
  setting_count = "doit être un entier, de 0 à un milliard",
  ["opencc.range"] = "Tapez : set opencc.range 64",
  ["opencc.fuel_reserve"] = "Tapez : set opencc.fuel_reserve 0",
  ["opencc.max_actions"] = "Tapez : set opencc.max_actions 1000",
  ["opencc.proxy_url"] = SET_URL,
  ["opencc.proxy_token"] = SET_TOKEN,
  ["opencc.timeout"] = "Tapez : set opencc.timeout 3600",

  refused = "Le proxy a refusé le message.",
  nothing_saved = "Impossible d'écrire /.settings. Rien n'a changé.\nLibérez de la place.",
  plain_port = "Pas de connexion sécurisée au proxy : ce port parle HTTP en clair.\n"
    .. "Utilisez l'adresse du proxy inverse, ou http:// sur la même machine.",
  retry_after = "(Réessayez dans %d s.)",
  failures = {
    empty_prompt = "Le message est vide : rien n'est parti.\nEssayez : opencc bonjour",
    no_job = "Aucun message n'est encore parti d'ici.",
    job_lost = "Le proxy n'a plus ce message.\nRenvoyez-le.",
    save_failed = "Impossible d'écrire /.settings : le changement sera perdu au redémarrage.\nLibérez de la place.",
    insecure_url = "HTTP en clair est refusé hors de localhost : d'autres pourraient lire le jeton.\n"
      .. "Utilisez https://, ou tapez :\nset opencc.allow_http true",
    http_disabled = "HTTP est désactivé sur ce serveur.\n"
      .. "Demandez à son admin d'activer http.enabled dans computercraft-server.toml.",
    blocked = "Les http.rules de ce serveur bloquent l'adresse du proxy.\n"
      .. "Demandez à son admin de l'autoriser dans computercraft-server.toml, avant la règle qui refuse $private.",
    bad_url = "CraftOS ne sait pas lire l'adresse du proxy.\n" .. SET_URL,
    unknown_host = "Le nom d'hôte du proxy est introuvable.\nVérifiez opencc.proxy_url.",
    tls_failed = "Pas de connexion sécurisée au proxy.\n"
      .. "Il faut HTTPS sur ce port, avec un certificat reconnu par le serveur Minecraft.",
    unreachable = "Le proxy est injoignable.\nVérifiez opencc.proxy_url, et qu'ocbridge est lancé.",
    no_response = "Le proxy ne répond pas.\nVérifiez opencc.proxy_url, et le pare-feu.",
    proxy_down = "Le serveur web ne joint pas ocbridge.\nDemandez à son propriétaire de le lancer.",
    redirected = "L'adresse du proxy redirige ailleurs.\n"
      .. "Mettez l'adresse finale, souvent en https://, dans opencc.proxy_url.",
    bad_response = "Cette réponse ne vient pas d'un proxy ocbridge.\nVérifiez opencc.proxy_url.",
    timeout = SLOW,
    not_a_turtle = "Seule une tortue prend des ordres.\nTapez opencc sans --act ni --serve",
    actions_off = "Ce proxy ne pilote pas de tortues.\n"
      .. "Demandez à son propriétaire de régler TURTLE_ACTIONS=on, ou de mettre ocbridge à jour.",
    journal_failed = "Le disque est plein : la tortue ne peut pas noter ses ordres.\nLibérez de la place.",
    turtle_busy = "L'agent ou cette tortue est occupé ; ce message est ignoré.",

    invalid_request = "Le proxy a refusé la requête.",
    unauthorized = "Le proxy a refusé le jeton.\nDemandez-le à son propriétaire.\n" .. SET_TOKEN,
    not_found = "Le proxy n'a rien à ce chemin.\nVérifiez ce qui suit l'hôte dans opencc.proxy_url.",
    busy = "L'agent traite encore le message précédent ; celui-ci est ignoré.\nTapez opencc --resume, --stop ou --new",
    stopped = "L'agent a été arrêté avant de répondre.\nRedemandez au besoin.",
    session_expired = "Cette conversation est perdue.\nPour en ouvrir une : opencc --new",
    prompt_too_long = "Le message est trop long.\nAbrégez-le, ou découpez-le.",
    rate_limited = "Trop de messages.\nPatientez, puis redemandez.",
    internal_error = "Le proxy a échoué.\nDemandez à son propriétaire de lire le journal d'ocbridge.",
    upstream_down = "Le proxy répond, mais pas son agent.\nDemandez à son propriétaire de vérifier OpenCode.",
    agent_failed = "L'agent n'a pas pu répondre.\n"
      .. "Redemandez. Si cela persiste, le propriétaire du proxy doit vérifier le modèle et son compte.",
    upstream_timeout = SLOW,
  },
  then_resume = "Puis tapez opencc --resume",

  one_off = {
    then_resume = "Il a peut-être été traité. " .. NO_RESUME,
    timeout = SLOW_ONE_OFF,
    upstream_timeout = SLOW_ONE_OFF,
    busy = "L'agent traite encore le message précédent ; celui-ci est ignoré.",
    session_expired = "Cette conversation est perdue.",
    not_stopped = "L'agent travaille peut-être encore.",
    state_done = "L'agent avait déjà répondu.",
    state_failed = "L'agent a échoué.",
  },
};
