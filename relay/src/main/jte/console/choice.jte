<%-- A field for one of several names. It is omitted if there are fewer than two. --%>
@param String label
@param String name
@param dev.baton.console.pages.Choices choices
@param String value = ""
@param String none = null
@if(choices.areTooMany())
  <label>${label} <input name="${name}" value="${value}" placeholder="Its name"></label>
@elseif(choices.areSeveral())
  <label>${label}
    <select name="${name}">
      @if(none != null)
        <option value="">${none}</option>
      @endif
      @for(String each : choices.names())
        <option value="${each}" selected="${each.equals(value)}">${each}</option>
      @endfor
    </select>
  </label>
@endif
