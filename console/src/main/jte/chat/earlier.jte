@param ocbridge.console.Words words
@param int messages
<p id="earlier" class="note"><a href="?messages=${messages}">${words.say("Show earlier messages", "Afficher les messages précédents")}</a></p>
