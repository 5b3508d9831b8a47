<%-- Every form that changes something. The guard refuses a post from any other. --%>
@param dev.baton.console.Frame frame
@param String action
@param gg.jte.Content content
<form method="post" action="${action}">
  <input type="hidden" name="csrf" value="${frame.formToken()}">
  ${content}
</form>
