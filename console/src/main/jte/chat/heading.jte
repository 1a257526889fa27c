@import ocbridge.console.page.Formats
@param ocbridge.console.Words words
@param ocbridge.common.action.SessionTable.Entry row
@param boolean busy
@param String lastWork
@param boolean offersTurtles
!{var labels = new ocbridge.console.page.RowLabels(words, row);}
<header id="heading" data-busy="${busy ? "yes" : "no"}" data-last-work="${lastWork}" data-name="${labels.name()}">
  <h1><span class="kind">${labels.kind()}</span>${labels.name()}</h1>
  @template.actions(words = words, row = row, afterForget = "/")
  <p class="facts muted">
    <span class="state ${row.state()}" role="status">${labels.state()}</span>
    <span>${labels.identity()}</span>
    <span>${row.turns()} ${words.say(row.turns() == 1 ? "turn" : "turns", row.turns() < 2 ? "tour" : "tours")}</span>
    <span>${Formats.dollars(row.cost())}</span>
    @if(row.model() != null)<span id="used-model" title="${words.say("Model", "Modèle")}">${row.model()}</span>@endif
    @if(row.sessionId() != null)<code id="session-id" title="Session">${row.sessionId()}</code>@endif
    @if(!row.kind().equals("turtle"))<a href="/sessions/${row.id()}/changes">${words.say("Changes", "Modifications")}</a>@endif
    @if(row.kind().equals("room") || row.kind().equals("console"))<a href="/sessions/${row.id()}/history">${words.say("History", "Historique")}</a> <a href="/sessions/${row.id()}/routines">Routines</a>@endif
    @if(offersTurtles)<a href="/sessions/${row.id()}/turtles">${words.say("Turtles", "Tortues")}</a>@endif
  </p>
</header>
