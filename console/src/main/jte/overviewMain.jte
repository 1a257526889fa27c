@param ocbridge.console.Words words
@param ocbridge.console.page.OverviewRoutes.View view
<main id="overview">@template.overviewLive(words, view)</main>
