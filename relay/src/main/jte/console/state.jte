<%-- A status label, with a dot that lists.css colours. --%>
@param String word
<span class="state" data-state="${word}">${word}</span>
