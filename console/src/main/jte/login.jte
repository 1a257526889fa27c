@param ocbridge.console.Words words
@param String view
@template.layout(words = words, title = view, script = "login", content = @`
  <main>
    <form id="login" class="card" method="post" action="/login" data-then="/">
      <h1>${view}</h1>
      <label for="token">Admin token</label>
      <input id="token" name="token" type="password" autocomplete="current-password" required autofocus>
      <p class="muted"><code>ADMIN_TOKEN</code>, or else the line in <code>data/admin-token</code>.</p>
      <button class="primary">Sign in</button>
    </form>
  </main>
`)
