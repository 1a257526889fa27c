@param ocbridge.console.Words words
@param ocbridge.console.page.OverviewRoutes.View view
!{var listing = view.listing();}
!{var rendering = view.rendering();}
@template.layout(words = words, title = listing.title(words), script = "overview", content = @`
  <main id="live" data-source="/ui/overview/events${listing.query(listing.page().number())}" data-version="${rendering.version()}">
    <section id="summary" data-fragments>$unsafe{rendering.html("summary")}</section>
    <section id="tools">
      <header><h1>Sessions</h1><p id="activity" role="status" data-fragments>$unsafe{rendering.html("activity")}</p></header>
      <form role="search" action="/"><input id="search" type="search" name="search" maxlength="200" value="${listing.search()}" placeholder="${words.say("Search", "Rechercher")}" aria-label="${words.say("Search the sessions", "Rechercher dans les sessions")}"></form>
      <button type="button" popovertarget="away">${words.say("Away run…", "Travail autonome…")}</button>
      <form id="away" class="card" popover method="post" action="/ui/away">
        <label for="ticket">${words.say("Ticket for an unattended run", "Ticket à traiter sans surveillance")}</label>
        <textarea id="ticket" name="ticket" rows="6" required autofocus></textarea>
        <p class="muted">${words.say("Write", "Écrivez")} <code>resume</code> ${words.say("to go on from the last handoff.", "pour reprendre à la dernière passation.")}</p>
        <input name="project" placeholder="${words.say("Project (optional)", "Projet (facultatif)")}" aria-label="${words.say("Project", "Projet")}">
        <input name="room" placeholder="${words.say("Room to report to (optional)", "Salon où rendre compte (facultatif)")}" aria-label="${words.say("Room to report to", "Salon où rendre compte")}">
        <input type="hidden" name="key" value="${java.util.UUID.randomUUID().toString()}">
        <button class="primary">${words.say("Start", "Lancer")}</button>
      </form>
      <form method="post" action="/ui/sessions"><button class="primary">${words.say("New conversation", "Nouvelle conversation")}</button></form>
    </section>
    <table id="table" class="card">
      <thead>
        <tr>
          <th>Conversation</th>
          <th class="status">${words.say("State", "État")}</th>
          <th class="session">Session</th>
          <th class="model">${words.say("Model", "Modèle")}</th>
          <th class="number turns">${words.say("Turns", "Tours")}</th>
          <th class="number cost">${words.say("Cost", "Coût")}</th>
          <th class="last-use">${words.say("Last use", "Dernier usage")}</th>
          <th class="row-actions" aria-label="Actions"></th>
        </tr>
      </thead>
      <tbody id="rows" data-fragments>$unsafe{rendering.html("rows")}</tbody>
    </table>
    <footer id="pages" data-fragments>$unsafe{rendering.html("pages")}</footer>
    <nav id="more" class="actions" aria-label="${words.say("Other pages", "Autres pages")}">
      <a href="/routines">Routines</a>
      <a href="/usage">${words.say("Usage and approvals", "Consommation et accords")}</a>
      @if(view.hasTurtles())<a href="/turtles">${words.say("Turtles", "Tortues")}</a>@endif
    </nav>
  </main>
`)
