@import ocbridge.common.agent.Transcript
@param ocbridge.console.Words words
@param ocbridge.console.thread.Card card
!{var entry = card.entry();}
!{var id = "entry-" + entry.id();}
@if(entry instanceof Transcript.Prompt prompt)
  <article id="${id}" class="prompt">${prompt.text()}@for(var file : prompt.files())<span class="attached">${file}</span>@endfor</article>
@elseif(entry instanceof Transcript.Text text)
  <article id="${id}" class="answer">@template.markdown(words, text.markdown(), card.folder())</article>
@elseif(entry instanceof Transcript.Reasoning reasoning)
  <details id="${id}" class="reasoning"><summary id="${id}-summary">${words.say("Reasoning", "Raisonnement")}</summary><p>${reasoning.text()}</p></details>
@elseif(entry instanceof Transcript.ToolCall call)
  @template.toolCall(words, card, call)
@elseif(entry instanceof Transcript.Summarised)
  <p id="${id}" class="note">${words.say("The conversation was summarised here.", "La conversation a été résumée ici.")}</p>
@elseif(entry instanceof Transcript.Note note)
  <p id="${id}" class="note">${note.text()}</p>
@endif
