@import ocbridge.common.agent.Ask
@import ocbridge.common.request.ShellCommands
@import ocbridge.common.text.Texts
@param ocbridge.console.Words words
@param ocbridge.common.request.Request request
@param boolean grantable
!{var who = request.isFromSubagent() ? "A subagent" : "The agent";}
<form id="request-${request.id()}-${request.answers().size()}" class="request card" method="post" action="/ui/requests/${request.id()}">
  @if(request.ask() instanceof Ask.Permission permission)
    <h2>#${request.number()} ${who} asks for <code>${permission.action()}</code></h2>
    <pre>${Texts.visible(permission.subject())}</pre>
    !{var input = permission.input();}
    @if(input != null && !input.folder().isEmpty())<p>In the folder <code>${Texts.visible(input.folder())}</code>.</p>@endif
    @if(input != null && input.background())<p>In the background.</p>@endif
    <%-- Enter in the reason's field presses the first button, which must not be Allow. --%>
    <button name="decision" value="deny" hidden></button>
    <div class="actions">
      <button class="primary" name="decision" value="allow">Allow</button>
      @if(grantable && ShellCommands.canBeGranted(permission))
        <button name="decision" value="always">Always here: <code>${Texts.visible(String.join(", ", permission.patterns()))}</code></button>
      @endif
      <button class="danger" name="decision" value="deny">Deny</button>
      <input name="text" placeholder="Reason; the agent goes on" aria-label="Reason to deny">
    </div>
  @elseif(request.nextQuestion().isPresent())
    !{var question = request.nextQuestion().get();}
    <h2>#${request.number()} ${who} asks</h2>
    @template.markdown(words, question.text())
    <input type="hidden" name="step" value="${request.answers().size()}">
    @for(int at = 0; at < question.options().size(); at++)
      !{var option = question.options().get(at);}
      <label class="option"><input type="${question.multiple() ? "checkbox" : "radio"}" name="option" value="${at + 1}"><b>${option.label()}</b><span class="muted">${option.description()}</span></label>
    @endfor
    <div class="actions">
      <input name="text" placeholder="Or in your own words" aria-label="Your own answer">
      <button class="primary" name="decision" value="answer">Answer</button>
      <button class="quiet" name="decision" value="deny">Dismiss</button>
    </div>
  @endif
</form>
