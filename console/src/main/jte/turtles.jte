@import ocbridge.common.turtle.TurtlePhrase
@param ocbridge.console.Words words
@param ocbridge.console.turtle.TurtlePage.View view
!{var taker = view.taker();}
@template.subpage(words = words, title = words.say("Turtles", "Tortues"), back = taker == null ? "/" : "/sessions/" + taker.id(), backLabel = taker == null ? "Sessions" : "Conversation", content = @`
  @for(var listed : view.turtles())
    !{var state = listed.turtle().state();}
    !{var holder = listed.holder();}
    <section class="card turtle">
      <h2>${words.say(listed.summary())}</h2>
      @if(state != null)
        <p class="row"><span>${words.say("Facing", "Orientation")}</span><span>${state.facing()}</span></p>
        <details open>
          <summary class="row">${words.say("Inventory (%d of 16)", "Inventaire (%d sur 16)", state.inventory().size())}</summary>
          @for(var stack : state.inventory())<p class="row"><code>${stack.slot()}. ${stack.name()}</code><span>${stack.count()}</span></p>@endfor
        </details>
        <details>
          <summary class="row">${words.say("Blocks seen (%d)", "Blocs vus (%d)", listed.turtle().seen().size())}</summary>
          @for(var block : listed.turtle().seen())<p class="row"><code>${block.name()}</code><span>${block.position().toString()}</span></p>@endfor
        </details>
      @endif
      @if(holder != null)
        <div class="row actions">
          <a href="/sessions/${holder.id().value()}">${words.say("Driven by %s", "Pilotée par %s", holder.name())}</a>
          <form method="post" action="/ui/sessions/${holder.id().value()}/turtle/stop" data-reloads><button class="danger">${words.say("Stop", "Arrêter")}</button></form>
          <form method="post" action="/ui/sessions/${holder.id().value()}/turtle/release" data-reloads><button>${words.say("Let it go", "Libérer")}</button></form>
        </div>
      @elseif(taker != null)
        <form class="row" method="post" action="/ui/sessions/${taker.id().value()}/turtle?turtle=${listed.turtle().id()}" data-reloads><button class="primary">${words.say("Drive it from this conversation", "La piloter depuis cette conversation")}</button></form>
      @endif
    </section>
  @endfor
  @if(view.turtles().isEmpty())<p class="empty">${words.say(TurtlePhrase.NONE)}</p>@endif
`)
