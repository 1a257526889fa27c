@param ocbridge.console.Words words
@param String view
!{var title = words.say("Sign in", "Connexion");}
@template.layout(words = words, title = title, script = "login", content = @`
  <main>
    <form id="login" class="card" method="post" action="/login" data-then="${view}">
      <h1>${title}</h1>
      <label for="token">${words.say("Admin token", "Jeton d’administration")}</label>
      <input id="token" name="token" type="password" autocomplete="current-password" required autofocus>
      <p class="muted"><code>ADMIN_TOKEN</code>, ${words.say("or else the line in", "ou sinon la ligne de")} <code>data/admin-token</code>.</p>
      <button class="primary">${words.say("Sign in", "Se connecter")}</button>
    </form>
  </main>
`)
