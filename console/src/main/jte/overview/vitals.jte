@import ocbridge.console.page.Formats
@param ocbridge.console.Words words
@param ocbridge.console.api.Health.Report view
<dl id="vitals" class="card vitals">
  @for(var part : view.parts())
    !{var title = switch (part.name()) {
      case "opencode" -> "OpenCode";
      case "events" -> words.say("Event stream", "Flux d’événements");
      case "matrix" -> words.say("Matrix sync", "Synchronisation Matrix");
      default -> words.say("Database", "Base de données");
    };}
    <div id="vital-${part.name()}">
      <dt><span class="dot ${Formats.lower(part.level())}" role="img" aria-label="${part.levelIn(words)}"></span>${title}</dt>
      <dd>${part.detail(words)}</dd>
    </div>
  @endfor
  @for(var backend : view.furtherBackends())
    <div id="vital-backend-${backend.name()}">
      <dt><span class="dot ${Formats.lower(backend.level())}" role="img" aria-label="${backend.levelIn(words)}"></span>${backend.name()}</dt>
      <dd>${backend.detail(words)}</dd>
    </div>
  @endfor
  <div>
    <dt><span class="dot ${view.outboxDepth() == 0 ? "up" : "waiting"}"></span>${words.say("Outbox", "Boîte d’envoi")}</dt>
    <dd>${words.say("%d to send", "%d à envoyer", view.outboxDepth())}</dd>
  </div>
  @for(var room : view.mutedRooms())
    <div>
      <dt><span class="dot down"></span>${words.say("Muted", "En sourdine")}</dt>
      <dd>${words.say("No prompt runs in %s until the bot's power level lets it speak", "Aucun message n’est traité dans %s tant que le niveau du bot ne lui permet pas de parler", room)}</dd>
    </div>
  @endfor
</dl>
