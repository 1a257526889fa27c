@param ocbridge.console.Words words
@param ocbridge.common.action.SessionTable.Entry row
!{var base = "/ui/sessions/" + row.id();}
!{var isAway = row.kind().equals("away");}
<form id="composer" action="${base}/prompt" data-base="${base}">
  <ul id="suggestions" role="listbox" aria-label="Suggestions" hidden></ul>
  <textarea id="prompt" rows="1" disabled="${isAway}" aria-label="Prompt" aria-controls="suggestions" aria-autocomplete="list" placeholder="${isAway ? "This run is unattended" : "Ask, @file, /command"}"></textarea>
  <button id="show-files" class="quiet" type="button" aria-controls="workspace" aria-expanded="false">Files</button>
  <button id="send" class="primary" disabled hidden="${isAway}">Send</button>
</form>
