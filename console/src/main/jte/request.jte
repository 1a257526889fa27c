@import ocbridge.common.agent.Ask
@import ocbridge.common.request.ShellCommands
@import ocbridge.common.text.Texts
@param ocbridge.console.Words words
@param ocbridge.common.request.Request request
@param boolean grantable
!{var who = request.isFromSubagent() ? words.say("A subagent", "Un sous-agent") : words.say("The agent", "L’agent");}
<form id="request-${request.id()}-${request.answers().size()}" class="request card" method="post" action="/ui/requests/${request.id()}">
  @if(request.ask() instanceof Ask.Permission permission)
    <h2>#${request.number()} ${who} ${words.say("asks for", "demande")} <code>${permission.action()}</code></h2>
    <pre>${Texts.visible(permission.subject())}</pre>
    !{var input = permission.input();}
    @if(input != null && !input.folder().isEmpty())<p>${words.say("In the folder", "Dans le dossier")} <code>${Texts.visible(input.folder())}</code>.</p>@endif
    @if(input != null && input.background())<p>${words.say("In the background.", "En arrière-plan.")}</p>@endif
    <%-- Enter in the reason's field presses the first button, which must not be Allow. --%>
    <button name="decision" value="deny" hidden></button>
    <div class="actions">
      <button class="primary" name="decision" value="allow">${words.say("Allow", "Autoriser")}</button>
      @if(grantable && ShellCommands.canBeGranted(permission))
        <button name="decision" value="always">${words.say("Always here:", "Toujours ici :")} <code>${Texts.visible(String.join(", ", permission.patterns()))}</code></button>
      @endif
      <button class="danger" name="decision" value="deny">${words.say("Deny", "Refuser")}</button>
      <input name="text" placeholder="${words.say("Reason; the agent goes on", "Motif ; l’agent continue")}" aria-label="${words.say("Reason to deny", "Motif du refus")}">
    </div>
  @elseif(request.nextQuestion().isPresent())
    !{var question = request.nextQuestion().get();}
    <h2>#${request.number()} ${who} ${words.say("asks", "pose une question")}</h2>
    @template.markdown(words, question.text())
    <input type="hidden" name="step" value="${request.answers().size()}">
    @for(int at = 0; at < question.options().size(); at++)
      !{var option = question.options().get(at);}
      <label class="option"><input type="${question.multiple() ? "checkbox" : "radio"}" name="option" value="${at + 1}"><b>${option.label()}</b><span class="muted">${option.description()}</span></label>
    @endfor
    <div class="actions">
      <input name="text" placeholder="${words.say("Add your own words", "Ajoutez vos propres mots")}" aria-label="${words.say("Your own answer", "Votre propre réponse")}">
      <button class="primary" name="decision" value="answer">${words.say("Answer", "Répondre")}</button>
      <button class="quiet" name="decision" value="deny">${words.say("Dismiss", "Ignorer")}</button>
    </div>
  @endif
</form>
