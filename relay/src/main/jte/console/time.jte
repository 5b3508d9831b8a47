<%-- A timestamp, which live.js converts to local time. --%>
@param long millis
!{var instant = java.time.Instant.ofEpochSecond(millis / 1000).toString();}
<time datetime="${instant}">${instant}</time>
