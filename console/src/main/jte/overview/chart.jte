@import ocbridge.common.turn.DailyUsage.Day
@import ocbridge.console.page.Formats
@param ocbridge.console.Words words
@param ocbridge.console.page.UsageChart view
!{var turns = (long) view.total(Day::turns);}
<figure id="chart" class="card chart">
  <figcaption>
    <span><span class="key turns"></span>${turns} ${words.say(turns == 1 ? "turn" : "turns", turns < 2 ? "tour" : "tours")}</span>
    <span><span class="key cost"></span>${Formats.dollars(view.total(Day::cost))}</span>
    <span class="muted">${words.say("last %d days", "%d derniers jours", view.days().size())}</span>
  </figcaption>
  <svg viewBox="0 0 ${view.days().size() * 30} 102" preserveAspectRatio="none" role="img" aria-label="${words.say("Turns and cost by day", "Tours et coût par jour")}">
    @for(int at = 0; at < view.days().size(); at++)
      !{var day = view.days().get(at);}
      <g>
        <title>${words.say("%s: %s turns, %s", "%s : %s tours, %s", day.date(), day.turns(), Formats.dollars(day.cost()))}</title>
        <rect class="floor" x="${at * 30 + 3}" y="100" width="24" height="2"></rect>
        <rect class="turns" x="${at * 30 + 3}" y="${100 - view.height(day, Day::turns)}" width="14" height="${view.height(day, Day::turns)}"></rect>
        <rect class="cost" x="${at * 30 + 18}" y="${100 - view.height(day, Day::cost)}" width="9" height="${view.height(day, Day::cost)}"></rect>
      </g>
    @endfor
  </svg>
  <div class="axis muted"><span>${view.days().get(0).date().toString()}</span><span>${words.say("today", "aujourd’hui")}</span></div>
</figure>
