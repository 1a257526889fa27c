@param ocbridge.console.Words words
@param ocbridge.console.page.OverviewRoutes.View view
@template.layout(words = words, title = "Sessions", script = "overview", content = @`
  <main id="live" data-source="/ui/overview${view.query(view.page())}">@template.overviewLive(words, view)</main>
`)
