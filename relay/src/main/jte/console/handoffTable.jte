@import dev.baton.console.pages.HandoffPages.Row
@param dev.baton.console.PageLayout layout
@param java.util.List<Row> rows
<table>
  <thead><tr><th>Identity</th><th>State</th><th>Agent</th><th>In the agent’s words</th><th>Browser</th><th>Asked</th><td></td></tr></thead>
  <tbody>
    @for(Row row : rows)
      <tr>
        <th scope="row"><bdi>${row.identity().name()}</bdi><small>${row.identity().origin()}</small><small><code>${row.status().handoff().id().value()}</code></small></th>
        <td data-label="State">
          <div>
            @template.console.state(word = row.status().state().name().toLowerCase(java.util.Locale.ROOT))
            @if(row.detail() != null)
              <small>${row.detail()}</small>
            @endif
            @if(row.status().handoff().endedAt() != null)
              <small>at @template.console.time(millis = row.status().handoff().endedAt())</small>
            @elseif(row.status().isCountingDown())
              <small>until @template.console.time(millis = row.status().expiresAt())</small>
            @endif
          </div>
        </td>
        <td data-label="Agent"><bdi>${row.agent()}</bdi></td>
        <td data-label="Its words" class="words" dir="auto">${row.status().handoff().reason()}</td>
        <td data-label="Browser"><div><bdi>${row.browser()}</bdi><small>in <bdi>${row.workspace()}</bdi></small></div></td>
        <td data-label="Asked">@template.console.time(millis = row.status().handoff().createdAt())</td>
        <td class="actions">
          @if(!row.status().state().ended())
            @template.console.confirm(layout = layout, action = "/handoffs/" + row.status().handoff().id().value() + "/cancel", verb = "Cancel", subject = "the handoff on " + row.identity().name(), consequence = "The agent is told that it was cancelled. A tab that the person has opened stays theirs.")
          @endif
        </td>
      </tr>
    @endfor
  </tbody>
</table>
