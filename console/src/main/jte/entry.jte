@import ocbridge.common.agent.Transcript
@import ocbridge.console.page.Formats
@param ocbridge.console.Words words
@param Transcript.Entry entry
@param boolean live
!{var id = "entry-" + entry.id();}
@if(entry instanceof Transcript.Prompt prompt)
  <article id="${id}" class="prompt">${prompt.text()}@for(var file : prompt.files())<span class="attached">${file}</span>@endfor</article>
@elseif(entry instanceof Transcript.Text text)
  <article id="${id}" class="answer">@template.markdown(words, text.markdown())</article>
@elseif(entry instanceof Transcript.Reasoning reasoning)
  <details id="${id}" class="reasoning"><summary id="${id}-summary">Reasoning</summary><p>${reasoning.text()}</p></details>
@elseif(entry instanceof Transcript.ToolCall call)
  !{var status = call.status() == Transcript.Status.RUNNING && !live ? "unfinished" : Formats.lower(call.status());}
  <details id="${id}" class="tool card" open="${!call.patch().isEmpty()}">
    <summary id="${id}-summary"><span class="mark ${status}"></span><b>${call.name()}</b><code>${call.subject()}</code><span class="muted">${status}</span></summary>
    @if(!call.patch().isEmpty())
      <pre class="diff" tabindex="0">@for(var line : Formats.diff(call.patch()))<span class="${line.kind()}">${line.text()}</span>@endfor</pre>
    @elseif(!call.input().isEmpty())
      <pre tabindex="0">${call.input()}</pre>
    @endif
    @if(!call.output().isBlank() && (call.patch().isEmpty() || call.status() == Transcript.Status.FAILED))<pre class="output" tabindex="0">${call.output()}</pre>@endif
  </details>
@elseif(entry instanceof Transcript.Note note)
  <p id="${id}" class="note">${note.text()}</p>
@endif
