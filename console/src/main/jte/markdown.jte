@param ocbridge.console.Words words
@param String markdown
@param String folder = ""
!{var html = ocbridge.console.thread.AnswerHtml.of(markdown, folder, words);}
@if(html.isPresent())<div class="markdown">$unsafe{html.get()}</div>@else<div class="plain">${markdown}</div>@endif
