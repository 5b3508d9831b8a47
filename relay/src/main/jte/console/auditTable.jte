@import dev.baton.console.pages.AuditPages.Row
@param java.util.List<Row> rows
<table>
  <thead><tr><th>Action</th><th>By</th><th>On</th><th>Workspace</th><th>Outcome</th><th>When</th></tr></thead>
  <tbody>
    @for(Row row : rows)
      !{var event = row.entry().event();}
      <tr>
        <th scope="row"><code>${event.action()}</code>@if(row.entry().times() > 1) ×${row.entry().times()}@endif</th>
        <td data-label="By"><div><bdi>${event.actor().name()}</bdi><small>${event.actor().kind().name().toLowerCase(java.util.Locale.ROOT)}</small></div></td>
        <td data-label="On"><div><bdi>${event.subject()}</bdi><small>${event.origin()}</small><small>${event.detail()}</small></div></td>
        <td data-label="Workspace"><bdi>${row.workspace()}</bdi></td>
        <td data-label="Outcome"><span class="state" data-state="${event.outcome().equals("ok") ? "ok" : "failed"}">${event.outcome()}</span></td>
        <td data-label="When">@template.console.time(millis = row.entry().at().toEpochMilli())</td>
      </tr>
    @endfor
  </tbody>
</table>
