@import ocbridge.console.page.Formats
@param ocbridge.console.Words words
@param ocbridge.console.chat.ChatRoutes.View view
!{var row = view.row();}
<header id="heading" data-busy="${view.isBusy() ? "yes" : "no"}">
  <div class="about">
    <h1><span class="kind">${Formats.kind(row)}</span>${row.name()}</h1>
    <p class="muted">
      <span class="state ${row.state()}" role="status">${row.state()}</span>
      @if(row.model() != null)${row.model()} · @endif${row.turns()} ${row.turns() == 1 ? "turn" : "turns"} · ${Formats.dollars(row.cost())}
    </p>
  </div>
  @template.actions(words = words, row = row, afterForget = "/")
</header>
<div id="thread" data-group tabindex="0" role="region" aria-label="Conversation">
  @if(view.earlier() > 0)<p id="earlier" class="note"><a href="?messages=${view.earlier()}">Show earlier messages</a></p>@endif
  @if(view.entries().isEmpty() && !view.isBusy())<p id="blank" class="empty">Nothing has been said in this session yet.</p>@endif
  @for(var card : view.entries())
    !{var entry = card.entry();}
    @if(view.promptedBy().containsKey(entry.id()))<p id="by-${entry.id()}" class="by muted">${view.promptedBy().get(entry.id())}</p>@endif
    @template.entry(words, card)
  @endfor
  @if(!view.decisions().isEmpty())
    <details id="decisions" class="muted">
      <summary id="decisions-summary">Latest decisions</summary>
      <ul>@for(var decision : view.decisions())<li>#${decision.number()} ${decision.kind()}: ${decision.resolution().replace('_', ' ')}@if(decision.decidedBy() != null), by ${decision.decidedBy()}@endif</li>@endfor</ul>
    </details>
  @endif
  @for(int at = 0; at < view.waiting().size(); at++)<article id="waiting-${at}" class="prompt queued">${view.waiting().get(at)}</article>@endfor
  @for(var request : view.requests())@template.request(words, request, view.takesGrants())@endfor
  @for(int at = 0; at < view.notices().size(); at++)<p id="notice-${at}" class="note warning">${view.notices().get(at)}</p>@endfor
  @if(view.report() != null)<article id="report" class="card">@template.markdown(words, view.report())</article>@endif
  @if(view.isBusy() && view.requests().isEmpty())<p id="working" class="muted"><span class="mark running"></span>Working</p>@endif
</div>
@if(!view.plan().isEmpty())
  <details id="plan" open>
    <summary id="plan-summary">Plan</summary>
    <ol>@for(var step : view.plan())<li><span class="mark ${Formats.lower(step.status())}" role="img" aria-label="${Formats.lower(step.status())}"></span>${step.title()}</li>@endfor</ol>
  </details>
@endif
