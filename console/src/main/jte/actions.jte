@param ocbridge.console.Words words
@param ocbridge.common.action.SessionTable.Entry row
@param String afterForget
!{var labels = new ocbridge.console.page.RowLabels(words, row);}
!{var name = labels.fullName();}
<div id="actions-${row.id()}" class="actions" role="group" aria-label="${name}" tabindex="-1" data-keeps-focus>
  <form id="stop-form-${row.id()}" method="post" action="/api/sessions/${row.id()}/stop" hidden="${labels.isIdle()}" data-subject="${name}"
      data-done="${words.say("Stopping %s.", "Arrêt de %s.", name)}">
    <button id="stop-${row.id()}" class="danger">${words.say("Stop", "Arrêter")}</button>
  </form>
  <form id="reset-form-${row.id()}" method="post" action="/api/sessions/${row.id()}/reset" data-subject="${name}"
      data-confirm="${words.say("Start %s afresh? The agent loses its context.", "Repartir de zéro dans %s ? L’agent perd son contexte.", name)}"
      data-done="${words.say("%s starts afresh.", "%s repart de zéro.", name)}">
    <button id="reset-${row.id()}" class="quiet">${words.say("Reset", "Réinitialiser")}</button>
  </form>
  <form id="forget-form-${row.id()}" class="forget" method="post" action="/api/sessions/${row.id()}/forget" hidden="${!labels.isIdle()}" data-subject="${name}" data-then="${afterForget}"
      data-confirm="${words.say("Forget %s? Its session stays with the agent.", "Oublier %s ? Sa session reste chez l’agent.", name)}"
      data-done="${words.say("%s is forgotten.", "La conversation %s est oubliée.", name)}">
    <button id="forget-${row.id()}" class="quiet">${words.say("Forget", "Oublier")}</button>
  </form>
</div>
