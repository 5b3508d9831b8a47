<%-- A button that asks for confirmation in a dialog before it posts. --%>
@param dev.baton.console.PageLayout layout
@param String action
@param String verb
@param String subject
@param String consequence
@param String back = null
@param gg.jte.Content content = null
@template.console.modal(id = action, verb = verb, subject = subject, danger = true, content = @`
  <p class="question">${verb} <bdi>${subject}</bdi>?</p>
  <p class="muted">${consequence}</p>
  @template.console.form(layout = layout, action = action, back = back, content = @`
    ${content}
    <div class="buttons">
      <button class="primary danger">Yes, ${verb.toLowerCase(java.util.Locale.ROOT)}</button>
      <button type="button" command="close" commandfor="${action}" autofocus>No, leave it</button>
    </div>
  `)
`)
