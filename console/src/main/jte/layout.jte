@param ocbridge.console.Words words
@param String title
@param String script
@param gg.jte.Content content
<!doctype html>
<html lang="${words.tag()}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
  <title>${title} · ocbridge</title>
  <link rel="icon" href="/assets/icon.svg">
  <link rel="stylesheet" href="/assets/${script}.css">
  <script src="/assets/theme.js"></script>
  <script type="module" src="/assets/${script}.js"></script>
</head>
<body class="${script}">
  <header class="bar">
    <a class="brand" href="/"><img src="/assets/icon.svg" alt="" width="20" height="20">ocbridge</a>
    <span id="offline" role="status" hidden>${words.say("The daemon does not answer.", "Le démon ne répond pas.")}</span>
    <button id="theme" class="quiet" type="button" aria-label="${words.say("Switch between light and dark", "Passer du clair au sombre")}">◐</button>
    @if(!script.equals("login"))
      <form method="post" action="/logout" data-then="/login"><button class="quiet">${words.say("Sign out", "Se déconnecter")}</button></form>
    @endif
  </header>
  ${content}
  <p id="toast" role="alert" hidden></p>
</body>
</html>
