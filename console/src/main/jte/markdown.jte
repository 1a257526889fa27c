@param ocbridge.console.Words words
@param String markdown
!{var html = ocbridge.console.page.Formats.markdown(markdown);}
@if(html.isPresent())<div class="markdown">$unsafe{html.get()}</div>@else<div class="plain">${markdown}</div>@endif
