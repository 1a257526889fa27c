@param ocbridge.console.chat.ChatRoutes.View view
!{var base = "/ui/sessions/" + view.row().id();}
!{var isAway = view.row().kind().equals("away");}
@template.layout(title = view.row().name(), script = "chat", content = @`
  <div class="split">
    <main>
      <div id="live" data-source="${base}/thread?messages=${view.messages()}">@template.chatLive(view)</div>
      <form id="composer" action="${base}/prompt" data-base="${base}">
        <ul id="suggestions" role="listbox" aria-label="Suggestions" hidden></ul>
        <textarea id="prompt" rows="1" disabled="${isAway}" aria-label="Prompt" aria-controls="suggestions" aria-autocomplete="list" placeholder="${isAway ? "This run is unattended" : "Ask, @file, /command"}"></textarea>
        <button id="show-files" class="quiet" type="button" aria-controls="workspace" aria-expanded="false">Files</button>
        <button id="send" class="primary" disabled hidden="${isAway}">Send</button>
      </form>
    </main>
    <aside id="workspace" aria-label="Workspace" hidden>
      <header><h2>Workspace</h2><button id="hide-files" class="quiet" type="button" aria-label="Close the workspace">✕</button></header>
      <ul id="tree" data-folder="${base}/folder"></ul>
      <section id="preview" tabindex="0" aria-label="Preview"></section>
    </aside>
  </div>
`)
