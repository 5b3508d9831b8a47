<%-- An agent's role in each of its workspaces. --%>
@param dev.baton.access.Agent agent
<div>
  @for(var held : agent.roles().entrySet())
    <div data-workspace="${held.getKey().name()}" data-role="${held.getValue().toString()}">${held.getValue().toString()} <span class="muted">in</span> <bdi>${held.getKey().name()}</bdi></div>
  @endfor
</div>
