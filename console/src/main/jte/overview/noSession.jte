@param ocbridge.console.Words words
@param ocbridge.console.page.Listing view
<tr id="none"><td colspan="8" class="empty">${view.search().isBlank()
    ? words.say("No conversation yet. Invite the bot to a room, run opencc on a turtle, or start one here.", "Aucune conversation pour l’instant. Invitez le bot dans un salon, lancez opencc sur une tortue, ou commencez-en une ici.")
    : words.say("Nothing matches.", "Aucun résultat.")}</td></tr>
