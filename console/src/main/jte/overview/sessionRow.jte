@param ocbridge.console.Words words
@param ocbridge.common.action.SessionTable.Entry view
!{var labels = new ocbridge.console.page.RowLabels(words, view);}
<tr id="row-${view.id()}" data-state="${view.state()}">
  <td class="name"><span class="kind">${labels.kind()}</span><a id="open-${view.id()}" href="/sessions/${view.id()}">${labels.name()}</a> <span class="identity muted">${labels.identity()}</span></td>
  <td><span class="state ${view.state()}">${labels.state()}</span></td>
  <td class="fact session" data-label="Session"><code title="${view.sessionId()}">${view.sessionId() == null ? "–" : view.sessionId()}</code></td>
  <td class="fact model" data-label="${words.say("Model", "Modèle")}" title="${view.model()}">${view.model() == null ? "–" : view.model()}</td>
  <td class="fact number turns" data-label="${words.say("Turns", "Tours")}">${view.turns()}</td>
  <td class="fact number" data-label="${words.say("Cost", "Coût")}">${ocbridge.console.page.Formats.dollars(view.cost())}</td>
  <td class="fact"><time datetime="${view.lastUsedAt()}" title="${view.lastUsedAt()}"></time></td>
  <td class="row-actions">@template.actions(words = words, row = view, afterForget = "")</td>
</tr>
