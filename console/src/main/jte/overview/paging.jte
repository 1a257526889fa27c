@param ocbridge.console.Words words
@param ocbridge.console.page.Listing view
!{var page = view.page();}
<nav id="paging" aria-label="Pages">
  @if(page.number() > 1)<a id="previous" href="/${view.query(page.number() - 1)}" rel="prev">← ${words.say("Newer", "Précédente")}</a>@endif
  @if(page.number() > 1 || page.hasMore())<span class="muted">Page ${page.number()}</span>@endif
  @if(page.hasMore())<a id="next" href="/${view.query(page.number() + 1)}" rel="next">${words.say("Older", "Suivante")} →</a>@endif
</nav>
