@param ocbridge.console.Words words
@param ocbridge.console.page.OverviewRoutes.View view
@template.layout(words = words, title = "Sessions", script = "overview", content = @`
  <div id="live" data-fragments data-source="/ui/overview/events${view.query(view.page())}">@template.overviewMain(words, view)</div>
`)
