@import ocbridge.console.page.Formats
@param ocbridge.console.files.FileRoutes.Listing listing
!{var base = "/ui/sessions/" + listing.conversation();}
@for(var item : listing.items())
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
@if(listing.mayBeCut())<li class="muted">More files are not listed.</li>@endif
