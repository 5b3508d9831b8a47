<%-- The page that adds a device. Its script fills it, since the secret is in the URL's fragment. --%>
<!DOCTYPE html>
<html lang="en">
<head>
  @template.linkHead(title = "Add this phone", forDevices = true)
</head>
<body>
<main>
  <header>
    <span class="brand"><img src="/assets/baton.svg" alt="" width="24" height="24">Baton</span>
  </header>
  <noscript><p>Adding this phone needs JavaScript. Turn it on, and open the link again.</p></noscript>
</main>
</body>
</html>
