@import dev.baton.access.Role
@param dev.baton.console.PageLayout layout
@param dev.baton.oauth.ApprovalForm model
@template.console.dialog(title = "Approve a client", content = @`
  <p>A client asks to work in your browsers as an agent. Approve it only if you have just asked it to connect.</p>
  <dl>
    <dt>Calls itself</dt>
    <dd><bdi>${model.clientName()}</bdi></dd>
    <dt>Published by</dt>
    @if(model.publisher().isEmpty())
      <dd>Unknown. Anyone can register under any name.</dd>
    @else
      <dd>${model.publisher()}</dd>
    @endif
    <dt>Access goes to</dt>
    <dd>
      <strong>${model.redirectOrigin()}</strong>${model.redirectUri().substring(model.redirectOrigin().length())}
      @if(model.redirectsToLoopback())
        <br>That is a program on this computer, and Baton cannot tell which.
      @endif
    </dd>
  </dl>
  @if(!model.problem().isEmpty())
    <p class="problem" role="alert">${model.problem()}</p>
  @endif
  @if(!model.earlierAgents().isEmpty())
    <p>This client has connected before, perhaps for another person. Continuing gives it that agent's grants.</p>
  @endif
  @for(var agent : model.earlierAgents())
    @template.console.form(layout = layout, action = "/oauth/authorize", content = @`
      <input type="hidden" name="request" value="${model.query()}">
      <input type="hidden" name="agent" value="${agent.id().value()}">
      <div class="buttons"><button name="decision" value="approve">Continue as <bdi>${agent.name()}</bdi> (${agent.roles().get(agent.homeWorkspace()).toString()} in ${agent.homeWorkspace().name()})</button></div>
    `)
  @endfor
  @template.console.form(layout = layout, action = "/oauth/authorize", content = @`
    <input type="hidden" name="request" value="${model.query()}">
    <label>Name of the new agent <input name="name" value="${model.choice().name()}" required maxlength="64" autocomplete="off"></label>
    <fieldset>
      <legend>Role</legend>
      <label><input type="radio" name="role" value="edit" checked="${model.choice().role() == Role.EDIT}"> edit: read and drive pages on the sites that you allow</label>
      <label><input type="radio" name="role" value="view" checked="${model.choice().role() == Role.VIEW}"> view: list and hand off, and never see a page</label>
    </fieldset>
    <label>Workspace
      <select name="workspace">
        @for(var workspace : model.workspaces())
          <option value="${workspace.name()}" selected="${workspace.name().equals(model.choice().workspace())}">${workspace.name()}</option>
        @endfor
      </select>
    </label>
    <div class="buttons">
      <button class="primary" name="decision" value="approve">Approve</button>
      <button name="decision" value="deny" formnovalidate>Deny</button>
    </div>
  `)
`)
