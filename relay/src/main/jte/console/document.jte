@param String title
@param gg.jte.Content content
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="robots" content="noindex">
  <title>${title} · Baton</title>
  <link rel="icon" href="/assets/baton.svg">
  <link rel="stylesheet" href="/assets/console.css">
  <script src="/assets/key.js"></script>
  <script type="module" src="/assets/console.js"></script>
</head>
<body>
${content}
</body>
</html>
