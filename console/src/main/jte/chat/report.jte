@param ocbridge.console.Words words
@param String markdown
<article id="report" class="card">@template.markdown(words, markdown)</article>
