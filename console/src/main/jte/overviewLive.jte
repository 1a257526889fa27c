@import ocbridge.common.turn.DailyUsage.Day
@import ocbridge.console.page.Formats
@param ocbridge.console.Words words
@param ocbridge.console.page.OverviewRoutes.View view
<section id="summary">
  <dl class="card vitals">
    @for(var vital : view.health().parts())
      <div>
        <dt><span class="dot ${Formats.lower(vital.level())}" role="img" aria-label="${Formats.lower(vital.level())}"></span>${Formats.title(vital)}</dt>
        <dd>${vital.detail()}</dd>
      </div>
    @endfor
    <div>
      <dt><span class="dot ${view.health().outboxDepth() == 0 ? "up" : "waiting"}"></span>Outbox</dt>
      <dd>${view.health().outboxDepth()} to send</dd>
    </div>
    @for(var room : view.health().mutedRooms())
      <div>
        <dt><span class="dot down" role="img" aria-label="down"></span>Muted</dt>
        <dd>No prompt runs in ${room} until the bot's power level lets it speak</dd>
      </div>
    @endfor
  </dl>
  <figure class="card chart">
    <figcaption>
      <span><span class="key turns"></span>${(long) view.total(Day::turns)} turns</span>
      <span><span class="key cost"></span>${Formats.dollars(view.total(Day::cost))}</span>
      <span class="muted">last ${view.days().size()} days</span>
    </figcaption>
    <svg viewBox="0 0 ${view.days().size() * 30} 102" preserveAspectRatio="none" role="img" aria-label="Turns and cost by day">
      @for(int at = 0; at < view.days().size(); at++)
        !{var day = view.days().get(at);}
        <g>
          <title>${day.date().toString()}: ${day.turns()} turns, ${Formats.dollars(day.cost())}</title>
          <rect class="floor" x="${at * 30 + 3}" y="100" width="24" height="2"></rect>
          <rect class="turns" x="${at * 30 + 3}" y="${100 - view.height(day, Day::turns)}" width="14" height="${view.height(day, Day::turns)}"></rect>
          <rect class="cost" x="${at * 30 + 18}" y="${100 - view.height(day, Day::cost)}" width="9" height="${view.height(day, Day::cost)}"></rect>
        </g>
      @endfor
    </svg>
    <div class="axis muted"><span>${view.days().get(0).date().toString()}</span><span>today</span></div>
  </figure>
</section>
<section id="tools" data-keep>
  <h1>Sessions</h1>
  <form role="search" action="/"><input id="search" type="search" name="search" value="${view.search()}" placeholder="Search" aria-label="Search the sessions"></form>
  <button type="button" popovertarget="away">Away run…</button>
  <form id="away" class="card" popover method="post" action="/ui/away">
    <label for="ticket">Ticket for an unattended run</label>
    <textarea id="ticket" name="ticket" rows="6" required autofocus></textarea>
    <p class="muted">Write <code>resume</code> to go on from the last handoff.</p>
    <input type="hidden" name="key" value="${java.util.UUID.randomUUID().toString()}">
    <button class="primary">Start</button>
  </form>
  <form method="post" action="/ui/sessions"><button class="primary">New conversation</button></form>
</section>
<table id="table" class="card" data-group>
  <thead id="head"><tr><th>Conversation</th><th>State</th><th>Session</th><th>Model</th><th class="number">Turns</th><th class="number">Cost</th><th>Last use</th><th aria-label="Actions"></th></tr></thead>
  <tbody id="rows" data-group>
    @for(var row : view.rows())
      <tr id="row-${row.id()}">
        <td class="name"><span class="kind">${Formats.kind(row)}</span><a id="open-${row.id()}" href="/sessions/${row.id()}">${row.name()}</a></td>
        <td><span class="state ${row.state()}">${row.state()}</span></td>
        <td class="session"><code title="${row.sessionId()}">${row.sessionId()}</code></td>
        <td class="model">${row.model()}</td>
        <td class="number turns">${row.turns()}</td>
        <td class="number">${Formats.dollars(row.cost())}</td>
        <td><time datetime="${row.lastUsedAt()}" title="${row.lastUsedAt()}">${Formats.ago(row.lastUsedAt(), view.now())}</time></td>
        <td class="row-actions">@template.actions(words = words, row = row, afterForget = "")</td>
      </tr>
    @else
      <tr id="none"><td colspan="8" class="empty">${view.search().isBlank() ? "No conversation yet. Invite the bot to a room, run opencc on a turtle, or start one here." : "Nothing matches."}</td></tr>
    @endfor
  </tbody>
</table>
<nav id="paging" aria-label="Pages">
  @if(view.page() > 1)<a href="/${view.query(view.page() - 1)}" rel="prev">← Newer</a>@endif
  @if(view.page() > 1 || view.hasMore())<span class="muted">Page ${view.page()}</span>@endif
  @if(view.hasMore())<a href="/${view.query(view.page() + 1)}" rel="next">Older →</a>@endif
</nav>
