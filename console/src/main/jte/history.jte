@import java.time.Duration
@import ocbridge.common.text.Texts
@param ocbridge.console.Words words
@param ocbridge.console.review.HistoryRoutes.View view
!{var base = "/ui/sessions/" + view.row().id();}
@template.subpage(words = words, title = words.say("History", "Historique"), back = "/sessions/" + view.row().id(), backLabel = new ocbridge.console.page.RowLabels(words, view.row()).name(), content = @`
  @if(view.row().sessionId() != null)
    <form class="actions" method="post" action="${base}/rename" data-reloads>
      <input name="title" required maxlength="100" placeholder="${words.say("A title for this session", "Un titre pour cette session")}" aria-label="${words.say("Title", "Titre")}">
      <button>${words.say("Rename", "Renommer")}</button>
    </form>
  @endif
  <form class="actions" role="search"><input type="search" name="search" maxlength="200" value="${view.search()}" placeholder="${words.say("Search titles and first prompts", "Chercher dans les titres et les premiers messages")}" aria-label="${words.say("Search", "Rechercher")}"></form>
  <section id="sessions" class="card">
    @for(var found : view.sessions())
      <form class="row" method="post" action="${base}/use">
        <input type="hidden" name="session" value="${found.session().id().value()}">
        <span><b>${found.listed().title()}</b><br><span class="muted">${words.say("%s · %s ago", "%s · il y a %s", found.place(), Texts.duration(Duration.between(found.listed().updated(), view.now())))}</span></span>
        @if(found.session().id().value().equals(view.row().sessionId()))<span class="state">${words.say("current", "actuelle")}</span>@else<button>${words.say("Take up", "Reprendre")}</button>@endif
      </form>
    @endfor
    @if(view.sessions().isEmpty())<p class="empty">${words.say("No session was found.", "Aucune session n’a été trouvée.")}</p>@endif
  </section>
`)
