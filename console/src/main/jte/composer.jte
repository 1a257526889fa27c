@param ocbridge.console.Words words
@param ocbridge.common.action.SessionTable.Entry row
!{var base = "/ui/sessions/" + row.id();}
!{var isAway = row.kind().equals("away");}
!{var attach = words.say("Attach files", "Joindre des fichiers");}
<ul id="outgoing" aria-label="${words.say("Not sent yet", "Pas encore envoyé")}" hidden></ul>
<form id="composer" action="${base}/prompt" data-base="${base}" autocomplete="off">
  <ul id="suggestions" role="listbox" aria-label="Suggestions" hidden></ul>
  <ul id="draft-files" aria-label="${words.say("Attached files", "Fichiers joints")}" hidden></ul>
  <textarea id="prompt" rows="1" disabled="${isAway}" aria-label="${words.say("Prompt", "Message")}" aria-controls="suggestions" aria-autocomplete="list" placeholder="${isAway ? words.say("This run is unattended", "Ce travail est autonome") : words.say("Ask, @file, /command", "Question, @fichier, /commande")}"></textarea>
  <div class="tools">
    <input id="pick-files" type="file" multiple hidden>
    <button id="attach" class="quiet" type="button" aria-label="${attach}" title="${attach}" hidden="${isAway || row.kind().equals("turtle")}">+</button>
    <button id="pick-backend" class="quiet choice" type="button" aria-haspopup="dialog" hidden>Backend</button>
    <button id="pick-model" class="quiet choice" type="button" aria-haspopup="dialog" hidden="${isAway}">${words.say("Model", "Modèle")}</button>
    <button id="pick-agent" class="quiet choice" type="button" aria-haspopup="dialog" hidden="${isAway}">Agent</button>
    <button id="show-files" class="quiet" type="button" aria-controls="workspace" aria-expanded="false">${words.say("Files", "Fichiers")}</button>
    <button id="send" class="primary" disabled hidden="${isAway}">${words.say("Send", "Envoyer")}</button>
  </div>
</form>
<dialog id="picker" aria-labelledby="picker-title">
  <form method="dialog">
    <h2 id="picker-title"></h2>
    <button class="quiet" aria-label="${words.say("Close the list", "Fermer la liste")}">✕</button>
  </form>
  <input id="picker-search" type="search" role="combobox" aria-expanded="true" aria-controls="picker-options" aria-label="${words.say("Filter", "Filtrer")}" placeholder="${words.say("Filter", "Filtrer")}" autocomplete="off">
  <p id="picker-status" class="muted" aria-live="polite"></p>
  <ul id="picker-options" role="listbox" aria-labelledby="picker-title"></ul>
</dialog>
