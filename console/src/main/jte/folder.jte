@import ocbridge.console.page.Formats
@param ocbridge.console.Words words
@param ocbridge.console.files.FileRoutes.Listing view
!{var base = "/ui/sessions/" + view.conversation();}
@for(var item : view.items())
  <li>
    @if(item.isFolder())
      <details><summary>${item.name()}</summary><ul data-folder="${base}/folder?path=${Formats.encode(item.path())}"></ul></details>
    @else
      <button type="button" data-preview="${base}/preview?path=${Formats.encode(item.path())}">${item.name()}</button>
    @endif
  </li>
@else
  <li class="muted">Empty</li>
@endfor
@if(view.mayBeCut())<li class="muted">More files are not listed.</li>@endif
