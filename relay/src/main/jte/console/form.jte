<%-- Every form that changes something. The guard refuses a post from any other. --%>
@param dev.baton.console.PageLayout frame
@param String action
@param String back = null
@param boolean upload = false
@param gg.jte.Content content
<form method="post" action="${action}" enctype="${upload ? "multipart/form-data" : null}">
  <input type="hidden" name="csrf" value="${frame.formToken()}">
  <input type="hidden" name="once" value="${frame.once()}">
  <input type="hidden" name="back" value="${back == null ? frame.here() : back}">
  ${content}
</form>
