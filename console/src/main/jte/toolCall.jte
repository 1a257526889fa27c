@import ocbridge.common.agent.Transcript
@import ocbridge.console.page.Formats
@import ocbridge.console.thread.DiffLine
@import ocbridge.console.thread.Output
@param ocbridge.console.Words words
@param ocbridge.console.thread.Card card
@param Transcript.ToolCall call
!{var id = "entry-" + call.id();}
!{var isCommand = call.kind() == Transcript.Kind.COMMAND;}
<details id="${id}" class="tool card" open="${isCommand || !call.patch().isEmpty()}">
  <summary id="${id}-summary"><span class="mark ${Formats.lower(card.state())}"></span><b>${call.name()}</b><code>${card.withoutFolder(call.subject())}</code><span class="muted">${card.state().label(words)}</span></summary>
  @if(call.kind() == Transcript.Kind.OVERWRITE)
    <p class="remark">${words.say("This replaced a file whose earlier text is not known.", "Ceci a remplacé un fichier dont le texte précédent n’est pas connu.")}</p>
  @endif
  @if(!call.patch().isEmpty())
    <pre id="${id}-diff" class="diff" tabindex="0">@for(var line : DiffLine.allOf(call.patch()))<span class="${line.kind()}">${line.text()}</span>@endfor</pre>
  @elseif(!call.input().isEmpty())
    <pre id="${id}-input" class="input" tabindex="0">${call.input()}</pre>
  @endif
  @if(!call.output().isBlank() && (call.patch().isEmpty() || call.status() != Transcript.Status.DONE))
    !{var output = isCommand ? Output.of(call.output()).end() : Output.of(call.output()).beginning();}
    @template.output(id + "-output", output, isCommand)
    @if(output.isPartial())
      <button id="${id}-whole" class="quiet whole-output" type="button" data-message="${call.call().message()}" data-call="${call.call().id()}">${words.say("Show all %,d lines", "Afficher les %,d lignes", output.lines().size())}</button>
    @endif
  @endif
</details>
