<%-- A button that opens a modal dialog. --%>
@param String id
@param String verb
@param String subject
@param boolean danger = false
@param gg.jte.Content content
<button type="button" class="${danger ? "quiet danger" : "quiet"}" command="show-modal" commandfor="${id}">${verb}<span class="visually-hidden"> ${subject}</span></button>
<dialog id="${id}" aria-label="${verb} ${subject}">${content}</dialog>
