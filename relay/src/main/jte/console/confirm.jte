<%-- A button that asks first. Its popover needs no script. --%>
@param dev.baton.console.Frame frame
@param String action
@param String verb
@param String subject
@param String consequence
@param String back = null
@param gg.jte.Content content = null
<button type="button" class="quiet danger" popovertarget="${action}">${verb}<span class="unseen"> ${subject}</span></button>
<div popover id="${action}" role="dialog" aria-label="${verb} ${subject}">
  <p class="question">${verb} <bdi>${subject}</bdi>?</p>
  <p class="muted">${consequence}</p>
  @template.console.form(frame = frame, action = action, back = back, content = @`
    ${content}
    <div class="buttons">
      <button class="primary danger">Yes, ${verb.toLowerCase(java.util.Locale.ROOT)}</button>
      <button type="button" popovertarget="${action}" autofocus>No, leave it</button>
    </div>
  `)
</div>
