@param String word
<span class="state" data-state="${word}">${word}</span>
