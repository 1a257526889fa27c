@param ocbridge.console.Words words
@param String placeholder
<nav id="unsaved-files" aria-label="${words.say("Other unsaved files", "Autres fichiers non enregistrés")}" hidden></nav>
<div id="editor-bar" class="actions" hidden>
  <code id="editor-path"></code>
  <span id="editor-state" class="muted" role="status"></span>
  <button id="editor-search" class="quiet" type="button">${words.say("Search", "Rechercher")}</button>
  <button id="editor-undo" class="quiet" type="button" aria-label="${words.say("Undo", "Annuler")}">↶</button>
  <button id="editor-redo" class="quiet" type="button" aria-label="${words.say("Redo", "Rétablir")}">↷</button>
  <button id="editor-save" type="button" aria-keyshortcuts="Control+S Meta+S">${words.say("Save", "Enregistrer")}</button>
</div>
<p id="editor-problem" role="alert" hidden></p>
<div id="editor-conflict" class="actions" role="alert" hidden>
  <p id="editor-conflict-text"></p>
  <button id="editor-overwrite" class="danger" type="button">${words.say("Save my version", "Enregistrer ma version")}</button>
  <button id="editor-discard" type="button">${words.say("Discard my changes", "Abandonner mes modifications")}</button>
</div>
<div id="editor-text"><p class="empty">${placeholder}</p></div>
