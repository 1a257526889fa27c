@param ocbridge.console.Words words
@param ocbridge.common.action.SessionTable.Entry row
@param String afterForget
<div class="actions">
  @if(!row.state().equals("idle"))
    <form method="post" action="/api/sessions/${row.id()}/stop"><button id="stop-${row.id()}" class="danger">Stop</button></form>
  @endif
  <form method="post" action="/api/sessions/${row.id()}/reset" data-confirm="Start “${row.name()}” afresh? The agent loses its context."><button id="reset-${row.id()}" class="quiet">Reset</button></form>
  @if(row.state().equals("idle"))
    <form method="post" action="/api/sessions/${row.id()}/forget" data-then="${afterForget}" data-confirm="Forget “${row.name()}”? Its session stays in OpenCode."><button id="forget-${row.id()}" class="quiet">Forget</button></form>
  @endif
</div>
