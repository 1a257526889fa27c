@import ocbridge.common.text.Texts
@param ocbridge.console.Words words
@param ocbridge.console.usage.UsagePage.View view
@template.subpage(words = words, title = words.say("Usage", "Consommation"), back = "/", backLabel = "Sessions", content = @`
  <section id="spent" class="card">
    <h2>${words.say(view.report().heading())}</h2>
    @for(var budget : view.report().budgets())<p class="row">${words.say(budget.summary())}</p>@endfor
    @for(var section : view.report().sections())
      <details open>
        <summary class="row">${words.say(section.title())}</summary>
        @for(var line : section.lines())<p class="row">${words.say(line.sentence())}</p>@endfor
      </details>
    @endfor
  </section>
  <section id="audit" class="card">
    <h2>${words.say("Decisions of the last 90 days", "Décisions des 90 derniers jours")}</h2>
    @for(var entry : view.decisions())
      <p class="row"><span>
        <code>${entry.action()}: ${Texts.visible(Texts.head(entry.subject(), 2000))}${Texts.length(entry.subject()) > 2000 ? "…" : ""}</code><br>
        <b>${switch (entry.decision()) {
          case "allowed" -> words.say("Allowed", "Accordé");
          case "always" -> words.say("Always allowed", "Toujours accordé");
          case "granted" -> words.say("Covered by an earlier “always”", "Couvert par un « toujours » antérieur");
          default -> words.say("Denied", "Refusé");
        }} ${entry.decidedBy() == null ? "" : words.say("by %s", "par %s", entry.decidedBy())}</b>
        <span class="muted">· ${view.when(entry)} · ${entry.conversation()}@if(entry.promptedBy() != null) · ${words.say("prompted by %s", "demandé par %s", entry.promptedBy())}@endif</span>
      </span></p>
    @endfor
    @if(view.decisions().isEmpty())<p class="empty">${words.say("No request has been decided.", "Aucune demande n’a été tranchée.")}</p>@endif
    @if(view.older() > 0)<a class="row" href="/usage?before=${view.older()}">${words.say("Older", "Plus anciennes")}</a>@endif
  </section>
`)
