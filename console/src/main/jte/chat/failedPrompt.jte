@param ocbridge.console.Words words
@param long conversation
@param ocbridge.common.turn.FailedPrompt failed
!{var base = "/ui/sessions/" + conversation + "/failed/" + failed.turn().value();}
<article id="failed-${failed.turn().value()}" class="unsent card">
  <p class="text">${failed.asTyped()}</p>
  @for(var file : failed.files())<span class="attached">${file}</span>@endfor
  <p class="cause">${ocbridge.console.Refusal.of(failed.failure()).in(words)}</p>
  @if(failed.mayHaveRun())
    <p class="muted">${words.say("The agent may have begun on it. Retry sends it again.", "L’agent a peut-être commencé. Réessayer le renvoie.")}</p>
  @endif
  <div class="actions">
    <form method="post" action="${base}/retry"><button>${words.say("Retry", "Réessayer")}</button></form>
    <form method="post" action="${base}/discard"><button class="quiet">${words.say("Discard", "Abandonner")}</button></form>
  </div>
</article>
