@param ocbridge.console.Words words
@param String title
@param String back
@param String backLabel
@param gg.jte.Content content
@template.layout(words = words, title = title, script = "subpage", content = @`
  <main>
    <header><a href="${back}">‹ ${backLabel}</a><h1>${title}</h1></header>
    <p id="result" class="card" role="status" hidden></p>
    ${content}
  </main>
`)
