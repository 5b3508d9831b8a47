<%-- The page that a sign-in link opens. console.js submits the form once the page is visible. --%>
@param String code
@param String next
@template.console.dialog(title = "Sign in to the console", content = @`
  <p>This link signs this browser in as the relay’s operator. It is good once.</p>
  <form method="post" action="/signin" data-submit-when-visible>
    <input type="hidden" name="link" value="${code}">
    <input type="hidden" name="next" value="${next}">
    <div class="buttons"><button class="primary">Sign in</button></div>
  </form>
`)
