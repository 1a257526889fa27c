@param ocbridge.console.Words words
@param String base
@param boolean hasTerminal
!{var choose = words.say("Choose a file in the tree.", "Choisissez un fichier dans l’arborescence.");}
<aside id="workspace" aria-label="${words.say("Workspace", "Espace de travail")}" data-base="${base}" hidden>
  <div id="workspace-splitter" class="splitter" role="separator" tabindex="0" aria-orientation="vertical" aria-label="${words.say("Width of the workspace", "Largeur de l’espace de travail")}"></div>
  <header>
    <button id="toggle-tree" class="quiet" type="button" aria-controls="explorer" aria-expanded="true" aria-label="${words.say("File tree", "Arborescence")}">☰</button>
    <div id="tabs" role="tablist" aria-label="${words.say("Panes", "Volets")}">
      <button id="preview-tab" type="button" role="tab" aria-controls="preview" aria-selected="true">${words.say("Preview", "Aperçu")}</button>
      <button id="editor-tab" type="button" role="tab" aria-controls="editor" aria-selected="false" tabindex="-1">${words.say("Editor", "Éditeur")}</button>
      @if(hasTerminal)<button id="terminal-tab" type="button" role="tab" aria-controls="terminal" aria-selected="false" tabindex="-1">Terminal</button>@endif
    </div>
    <button id="hide-files" class="quiet" type="button" aria-label="${words.say("Close the workspace", "Fermer l’espace de travail")}">✕</button>
  </header>
  <div class="panes">
    <nav id="explorer" aria-label="${words.say("Project", "Projet")}">
      <div class="actions">
        <button id="new-file" class="quiet" type="button">${words.say("New file", "Nouveau fichier")}</button>
        <button id="refresh-files" class="quiet" type="button" aria-label="${words.say("Refresh", "Actualiser")}">↻</button>
      </div>
      <form id="new-file-form" hidden>
        <input id="new-file-path" required autocomplete="off" autocapitalize="off" spellcheck="false" placeholder="src/notes.md" aria-label="${words.say("Path of the new file", "Chemin du nouveau fichier")}">
        <button>${words.say("Create", "Créer")}</button>
      </form>
      <p id="tree-problem" role="status" hidden></p>
      <ul id="tree"></ul>
    </nav>
    <div id="tree-splitter" class="splitter" role="separator" tabindex="0" aria-orientation="vertical" aria-label="${words.say("Width of the tree", "Largeur de l’arborescence")}"></div>
    <section id="preview" role="tabpanel" tabindex="0" aria-labelledby="preview-tab"><p class="empty">${choose}</p></section>
    <section id="editor" role="tabpanel" aria-labelledby="editor-tab" hidden>@template.editor(words = words, placeholder = choose)</section>
    @if(hasTerminal)<section id="terminal" role="tabpanel" aria-labelledby="terminal-tab" hidden></section>@endif
  </div>
</aside>
