<%-- The error page. --%>
@param String title
@param String why
@template.console.dialog(title = title, content = @`
  <p>${why}</p>
  <p><a href="/">Go to the console</a></p>
`)
