@import ocbridge.common.branch.Work
@import ocbridge.common.text.Texts
@import ocbridge.console.page.Formats
@import ocbridge.console.thread.DiffLine
@param ocbridge.console.Words words
@param ocbridge.console.review.ChangeRoutes.View view
!{var base = "/ui/sessions/" + view.row().id();}
@template.subpage(words = words, title = words.say("Changes", "Modifications"), back = "/sessions/" + view.row().id(), backLabel = new ocbridge.console.page.RowLabels(words, view.row()).name(), content = @`
  <p id="facts" class="muted">@for(var fact : view.facts())<span>${words.say(fact)}</span> @endfor</p>
  <section id="files" class="card">
    <h2>${words.say(view.work().files().isEmpty() ? view.nothing() : view.work().totals())}</h2>
    @for(var file : view.listed())
      !{var isShown = file.equals(view.shown());}
      <a class="row" id="${isShown ? "shown" : null}" href="${isShown ? "?" : "?file=" + Formats.encode(file.path()) + "#shown"}"><code>${Texts.visible(file.path())}</code><span class="muted">${words.say(Work.countsOf(file))}</span></a>
      @if(isShown)
        @for(var remark : view.remarks())<p class="row muted">${words.say(remark)}</p>@endfor
        @if(!view.patch().isEmpty())<pre class="diff" tabindex="0">@for(var line : DiffLine.allOf(view.patch()))<span class="${line.kind()}">${line.text()}</span>@endfor</pre>@endif
      @endif
    @endfor
    @if(view.listed().size() < view.work().files().size())<p class="row muted">${words.say("… and %d more.", "… et %d de plus.", view.work().files().size() - view.listed().size())}</p>@endif
  </section>
  <form class="actions" method="post" action="${base}/commit" data-reloads>
    <input name="message" required placeholder="${words.say("What changed", "Ce qui a changé")}" aria-label="${words.say("Commit message", "Message du commit")}">
    <button>${words.say("Commit", "Commiter")}</button>
  </form>
  @if(view.branch() != null)
    <div class="actions">
      <form method="post" action="${base}/merge" data-reloads><button class="primary">${words.say("Merge into %s", "Fusionner dans %s", view.branch().base())}</button></form>
      @if(view.isChat())
        <form id="resolve" method="post" action="${base}/resolve" hidden>
          <input type="hidden" name="key" value="${java.util.UUID.randomUUID().toString()}">
          <button>${words.say("Let the agent resolve it", "Laisser l’agent résoudre")}</button>
        </form>
      @endif
      <form method="post" action="${base}/discard" data-confirm-from="${base}/loss" data-reloads><button class="danger">${words.say("Discard…", "Supprimer…")}</button></form>
    </div>
  @endif
  @if(view.isChat())
    <form class="actions" method="post" action="${base}/branch" data-reloads>
      <input name="name" required list="branches" autocapitalize="off" placeholder="${words.say("A new branch, or an earlier one", "Une nouvelle branche, ou une ancienne")}" aria-label="${words.say("Branch", "Branche")}">
      <datalist id="branches">
        @if(view.branch() != null)<option value="${view.branch().base()}"></option>@endif
        @for(var other : view.others())<option value="${other.name()}"></option>@endfor
      </datalist>
      <button>${words.say("Move there", "Y aller")}</button>
    </form>
  @endif
`)
