@import ocbridge.console.files.FileRoutes.Form
@import ocbridge.console.page.Formats
@param ocbridge.console.Words words
@param ocbridge.console.files.FileRoutes.Preview view
<h3>${view.path()}</h3>
@if(view.form() == Form.IMAGE)
  <img src="/ui/sessions/${view.conversation()}/image?path=${Formats.encode(view.path())}" alt="${view.path()}">
@elseif(view.form() == Form.MARKDOWN)
  @template.markdown(words, view.text())
@elseif(view.form() == Form.CODE)
  <pre class="code">@for(var line : view.text().lines().toList())<span>${line}</span>@endfor</pre>
@else
  <p class="empty">This is neither UTF-8 text nor an image.</p>
@endif
@if(view.isCut())<p class="note">Only the beginning is shown.</p>@endif
