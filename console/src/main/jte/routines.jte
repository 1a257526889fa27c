@param ocbridge.console.Words words
@param ocbridge.console.routine.RoutinePage.View view
!{var own = view.conversation();}
@template.subpage(words = words, title = "Routines", back = own == null ? "/" : "/sessions/" + own.id(), backLabel = own == null ? "Sessions" : "Conversation", content = @`
  @if(own != null)
    <form class="actions" method="post" action="/ui/sessions/${own.id().value()}/routines" data-reloads>
      <input name="when" required maxlength="200" placeholder="${words.say("every weekday at 08:00", "en semaine à 8h")}" aria-label="${words.say("When", "Quand")}">
      <input name="prompt" required maxlength="7700" placeholder="${words.say("Run the tests", "Lance les tests")}" aria-label="${words.say("Prompt", "Message")}">
      <button class="primary">${words.say("Schedule", "Planifier")}</button>
    </form>
  @endif
  <section id="routines" class="card">
    @for(var listed : view.routines())
      !{var base = "/ui/sessions/" + listed.conversation().id() + "/routines";}
      <div class="row">
        <span>
          @if(own == null)<a href="/sessions/${listed.conversation().id().value()}/routines">${listed.conversation().name()}</a><br>@endif
          ${words.say(listed.description())}
        </span>
        @if(listed.routine().paused())<form method="post" action="${base}/resume?number=${listed.routine().number()}" data-reloads><button>${words.say("Resume", "Reprendre")}</button></form>@endif
        <form method="post" action="${base}/remove?number=${listed.routine().number()}" data-reloads><button class="danger">${words.say("Remove", "Retirer")}</button></form>
      </div>
    @endfor
    @if(view.routines().isEmpty())<p class="empty">${own == null ? words.say("No routine yet. Add one from a conversation's Routines page.", "Aucune routine. Ajoutez-en une depuis la page Routines d’une conversation.") : words.say("No routine yet.", "Aucune routine.")}</p>@endif
    @if(view.later() > 0)<a class="row" href="/routines?offset=${view.later()}">${words.say("More", "Suite")}</a>@endif
  </section>
`)
