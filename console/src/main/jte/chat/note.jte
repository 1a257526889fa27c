@param ocbridge.console.Words words
@param String id
@param String classes
@param String text
<p id="${id}" class="${classes}">${text}</p>
