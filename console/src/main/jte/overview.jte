@param ocbridge.console.page.OverviewRoutes.View view
@template.layout(title = "Sessions", script = "overview", content = @`
  <main id="live" data-source="/ui/overview${view.query(view.page())}">@template.overviewLive(view)</main>
`)
