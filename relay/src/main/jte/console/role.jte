@param String value
<label>Role
  <select name="role">
    <option value="edit">edit: drives pages</option>
    <option value="view" selected="${value.equals("view")}">view: never sees a page</option>
  </select>
</label>
