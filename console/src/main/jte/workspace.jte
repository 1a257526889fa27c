@param ocbridge.console.Words words
@param String base
<aside id="workspace" aria-label="Workspace" hidden>
  <header><h2>Workspace</h2><button id="hide-files" class="quiet" type="button" aria-label="Close the workspace">✕</button></header>
  <ul id="tree" data-folder="${base}/folder"></ul>
  <section id="preview" tabindex="0" aria-label="Preview"></section>
</aside>
