@param ocbridge.console.Words words
@param ocbridge.console.Refusal view
!{var title = view.status() == 404 ? words.say("Not found", "Introuvable") : words.say("This page cannot be shown", "Cette page ne peut pas être affichée");}
@template.layout(words = words, title = title, script = "error", content = @`
  <main id="error" class="card">
    <h1>${title}</h1>
    <p>${view.in(words)}</p>
    <a href="/">${words.say("Back to the sessions", "Retour aux sessions")}</a>
  </main>
`)
