<%-- A POST form with the CSRF token. OperatorGuard refuses a post that does not come from this template. --%>
@param dev.baton.console.PageLayout layout
@param String action
@param String back = null
@param boolean upload = false
@param gg.jte.Content content
<form method="post" action="${action}" enctype="${upload ? "multipart/form-data" : null}">
  <input type="hidden" name="csrf" value="${layout.formToken()}">
  <input type="hidden" name="once" value="${layout.renderId()}">
  <input type="hidden" name="back" value="${back == null ? layout.pathAndQuery() : back}">
  ${content}
</form>
