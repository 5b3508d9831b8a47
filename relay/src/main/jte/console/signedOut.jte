<%-- Asks for a sign-in link, and then continues to the path `next`. --%>
@param String next
@param String problem
@template.console.dialog(title = "Sign in to the console", content = @`
  @if(!problem.isEmpty())
    <p class="problem" role="alert">${problem}</p>
  @endif
  <p>Run <code>baton console</code> where the relay runs. Open the link that it prints in this browser, or paste it here.</p>
  <form method="post" action="/signin" data-once-signed-in="${next}">
    <input type="hidden" name="next" value="${next}">
    <label>Sign-in link <input name="link" required autocomplete="off" spellcheck="false"></label>
    <div class="buttons"><button class="primary">Sign in</button></div>
  </form>
`)
