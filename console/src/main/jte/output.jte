@param String id
@param ocbridge.console.thread.Output output
@param boolean startsAtEnd
<div id="${id}" class="output${startsAtEnd ? " from-end" : ""}" tabindex="0"><pre>@for(var block : output.blocks())<span id="${id}-${block.number()}">@for(var span : block.spans())@if(span.style().isEmpty())${span.text()}@else<span style="${span.style()}">${span.text()}</span>@endif@endfor</span>@endfor</pre></div>
