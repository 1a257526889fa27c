@param ocbridge.console.Words words
@param ocbridge.console.chat.ChatRoutes.View view
!{var base = "/ui/sessions/" + view.row().id();}
@template.layout(words = words, title = view.row().name(), script = "chat", content = @`
  <div class="split">
    <main>
      <div id="live" data-source="${base}/thread?messages=${view.messages()}">@template.chatLive(words, view)</div>
      @template.composer(words = words, row = view.row())
    </main>
    @template.workspace(words = words, base = base)
  </div>
`)
