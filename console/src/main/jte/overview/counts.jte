@param ocbridge.console.Words words
@param ocbridge.console.page.Listing view
<span id="counts" class="${view.page().waiting() > 0 ? "waiting" : "muted"}" data-title="${view.title(words)} · ocbridge" data-search="${view.search()}">${view.counts(words)}</span>
