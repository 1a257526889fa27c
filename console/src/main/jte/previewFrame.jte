@param ocbridge.console.Words words
@param String view
<!doctype html>
<html lang="${words.tag()}">
<head>
  <meta charset="utf-8">
  <meta http-equiv="x-dns-prefetch-control" content="off">
  <title>${words.say("Preview", "Aperçu")}</title>
  <link rel="stylesheet" href="/assets/frame.css">
  <script type="module" src="/assets/frame.js"></script>
</head>
<body class="preview-frame"></body>
</html>
