@import ocbridge.console.files.FileRoutes.Form
@import ocbridge.console.page.Formats
@param ocbridge.console.files.FileRoutes.Preview file
<h3>${file.path()}</h3>
@if(file.form() == Form.IMAGE)
  <img src="/ui/sessions/${file.conversation()}/image?path=${Formats.encode(file.path())}" alt="${file.path()}">
@elseif(file.form() == Form.MARKDOWN)
  @template.markdown(file.text())
@elseif(file.form() == Form.CODE)
  <pre class="code">@for(var line : file.text().lines().toList())<span>${line}</span>@endfor</pre>
@else
  <p class="empty">This is neither UTF-8 text nor an image.</p>
@endif
@if(file.isCut())<p class="note">Only the beginning is shown.</p>@endif
