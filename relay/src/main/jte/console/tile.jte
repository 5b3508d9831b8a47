<%-- One list's summary on the overview page. --%>
@param String path
@param String title
@param long total
@param gg.jte.Content content
<section class="panel padded tile">
  <h2><a href="${path}">${title}</a> <span>${total}</span></h2>
  <ul>${content}</ul>
</section>
