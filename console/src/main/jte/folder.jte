@param ocbridge.console.Words words
@param ocbridge.console.files.FileRoutes.Listing view
@for(var item : view.items())
  @if(item.isFolder())
    <li data-key="${item.name()}/"><details><summary tabindex="-1" data-path="${item.path()}" title="${item.name()}">${item.name()}</summary><ul></ul></details></li>
  @else
    <li data-key="${item.name()}"><button type="button" tabindex="-1" data-path="${item.path()}" title="${item.name()}">${item.name()}</button></li>
  @endif
@else
  <li data-key="/empty" class="muted">${words.say("Empty", "Vide")}</li>
@endfor
@if(view.mayBeCut())<li data-key="/cut" class="muted">${words.say("More files are not listed.", "D’autres fichiers ne sont pas affichés.")}</li>@endif
