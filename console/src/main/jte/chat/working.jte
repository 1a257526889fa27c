@param ocbridge.console.Words words
@param String text
@param boolean delayed
<p id="working" class="${delayed ? "delayed" : "muted"}" role="status"><span class="mark running"></span>${text}</p>
