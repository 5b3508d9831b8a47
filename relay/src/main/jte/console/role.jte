<%-- The select field for an agent's role. --%>
@param String value
@param boolean orNone = false
<label>Role
  <select name="role">
    <option value="edit">edit: drives pages</option>
    <option value="view" selected="${value.equals("view")}">view: never sees a page</option>
    @if(orNone)
      <option value="none">none: no access</option>
    @endif
  </select>
</label>
