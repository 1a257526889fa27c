@param ocbridge.console.Words words
@param ocbridge.console.chat.ChatRoutes.View view
!{var base = "/ui/sessions/" + view.row().id();}
@template.layout(words = words, title = new ocbridge.console.page.RowLabels(words, view.row()).name(), script = "chat", content = @`
  <div class="split">
    <main>
      <div id="live" data-source="${view.source()}" data-version="${view.live().version()}">
        <div id="above-thread" data-fragments>$unsafe{view.live().html("above-thread")}</div>
        <div id="thread" data-fragments tabindex="0" role="region" aria-label="Conversation">$unsafe{view.live().html("thread")}</div>
        <div id="below-thread" data-fragments>$unsafe{view.live().html("below-thread")}</div>
      </div>
      @template.composer(words = words, row = view.row())
    </main>
    @template.workspace(words = words, base = base, hasTerminal = view.hasTerminal())
  </div>
`)
